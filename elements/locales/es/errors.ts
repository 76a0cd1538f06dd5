// A failure's English comes with it from the backend. These are the codes that a person can meet.
import type { Strings } from "../catalogue.js";

export default {
  error_account_inactive: "Tu cuenta en esta aplicación no está activa.",
  error_busy: "Hay demasiados cambios a la vez. Inténtalo de nuevo.",
  error_cross_site: "Desde otro sitio hay que iniciar sesión para usar un agente.",
  error_dock_only: "Esta aplicación solo acepta agentes de un dock. Arrastra uno hasta aquí.",
  error_foreign_host: "El servidor de agentes no responde en esta dirección.",
  error_foreign_origin: "Esta página no tiene permiso para usar el servidor de agentes.",
  error_internal_error: "Algo falló en el servidor. Inténtalo de nuevo.",
  error_too_many_things: "Se pueden señalar 20 cosas como máximo.",
  error_note_too_long: "Una nota puede tener 1000 caracteres como máximo.",
  error_not_pinned: "Ese agente ya no está fijado en nada.",
  error_load_failed: "No se pudo cargar. Reinténtalo o recarga la página.",
  error_invalid_message: "El servidor no aceptó la solicitud: {message}",
  error_invalid_target: "Eso no se puede señalar: {message}",
  error_no_server: "Este sitio no tiene servidor para agentes.",
  error_socket_blocked:
    "El servidor responde, pero su WebSocket no se abre. Puede que un proxy no lo deje pasar.",
  error_offline: "El servidor no respondió. Inténtalo de nuevo.",
  error_out_of_scope: "Eso queda fuera de lo que este agente puede ver.",
  error_rate_limited: "Hay demasiadas solicitudes. Espera un momento e inténtalo de nuevo.",
  error_shutting_down: "La aplicación se está reiniciando. Inténtalo en un momento.",
  error_signed_out: "Inicia sesión para usar un agente aquí.",
  error_store_unavailable: "El servidor no puede acceder a sus datos. Inténtalo en un momento.",
  error_too_large: "La solicitud es demasiado grande.",
  error_too_many_agents: "Ya tienes el máximo de agentes. Revoca uno primero.",
  error_too_many_owners: "Han llegado demasiadas visitas nuevas desde tu red. Inténtalo más tarde.",
  error_too_many_pages: "Tienes demasiadas páginas abiertas. Cierra alguna.",
  error_unavailable: "Esta página no tiene servidor para agentes.",
  error_unknown_agent: "No tienes ese agente. Puede que se haya revocado.",
  error_unknown_scope: "Esta aplicación no te ofrece ese nivel de acceso.",
} satisfies Strings;
