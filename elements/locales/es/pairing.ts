import type { consentStrings } from "../../consent/strings.js";
import type { handoffStrings } from "../../handoff/strings.js";
import type { dockingStrings } from "../../root/docking/strings.js";
import type { Strings } from "../catalogue.js";
import type { Translation } from "../locale.js";

export default {
  consentHeading: "¿Permites que un agente de tu dock use {app}?",
  consentHint:
    "Podrá ver en qué pantalla estás, leer lo que señales y usar las herramientas de la aplicación para leer y cambiar tus datos. Puedes revocarlo cuando quieras.",
  consentDock: "Dock",
  consentAccount: "Cuenta",
  consentBrowser: "Este navegador",
  consentScope: "Qué puede ver",
  consentScopeAll: "Todo lo que tú ves",
  consentWarning: "Permítelo solo si acabas de pulsar Conectar en tu propio dock, en esta dirección.",
  consentAllow: "Permitir",
  consentDeny: "Rechazar",
  handoff_code: "Escribe este código en tu dock",
  handoff_codeHint: "Tu dock en {hub} te lo está pidiendo.",
  handoff_connecting: "Conectando",
  handoff_connectingHint: "Tu dock en {hub} aceptó el código y se está conectando.",
  handoff_paired: "Vinculado",
  handoff_pairedHint:
    "Arrastra tu agente desde el dock hasta cualquier cosa de esta aplicación para señalarla.",
  handoff_expired: "El código caducó",
  handoff_expiredHint: "Vuelve a soltar el agente o usa Conectar una aplicación en tu dock.",
  handoff_ended: "Sin vincular",
  handoff_endedHint:
    "La vinculación terminó y el dock no tiene acceso. Vuelve a soltar el agente para empezar de nuevo.",
  handoffWarning: "Escríbelo solo en tu propio dock y no se lo des a nadie. Si tu dock no lo pide, cancela.",
  handoffLeft: "Quedan {time}",
  handoffCopy: "Copiar el código",
  handoffCopied: "Copiado",
  handoffCancel: "Cancelar",
  handoffDone: "Listo",
  dockAsking: "Preguntando a tu dock…",
  dockConfirm: "Confírmalo en tu dock: pulsa allí Conectar para {app}.",
  dockAllowThere: "Autoriza al agente en la pestaña que tu dock abrió para {app}.",
  dockCancelRequest: "Cancelar la solicitud",
  dockRequest_denied: "La solicitud se rechazó en tu dock. No se vinculó nada.",
  dockRequest_cancelled: "Se abandonó la vinculación. Vuelve a soltar el agente para empezar de nuevo.",
  dockRequest_expired: "Se agotó el tiempo de la solicitud. Vuelve a soltar el agente para empezar de nuevo.",
  dockScreenLeft: "No se fijó nada, porque la pantalla cambió antes. Vuelve a soltar el agente.",
  dockNoTarget: "Tu agente está vinculado. Suéltalo sobre algo que se pueda señalar.",
  dockInvalid: "No se pudo leer lo que soltaste. Vuelve a arrastrar el agente desde tu dock.",
  dockDirectOnly: "Esta aplicación conecta los agentes directamente, no mediante un dock.",
  dockConnectDirectly: "Conectar un agente",
  dockNoServer: "Esta página no puede vincularse con un dock: no tiene servidor para agentes.",
  dockOnLaptop:
    "Tu dock se ejecuta en tu equipo, donde el servidor de esta aplicación no puede alcanzarlo. Usa un dock con una dirección HTTPS pública que la aplicación admita, o conecta tu agente directamente.",
  dockLinkExpired: "Este enlace caducó. Vuelve a soltar el agente o usa Conectar una aplicación en tu dock.",
  dockSignIn:
    "Abre la aplicación en esta pestaña e inicia sesión si te lo pide. La vinculación continúa allí.",
  dockOpenApp: "Abrir la aplicación",
  dockDenied: "No se vinculó nada. Puedes cerrar esta pestaña.",
  dockDismiss: "Cerrar",
  error_already_paired: "El dock ya se conectó. Revoca el agente para quitarle el acceso.",
  error_consent_expired: "Esta solicitud caducó o fue sustituida. Inténtalo de nuevo.",
  error_hub_ignores_pairing_code: "Ese dock se vincularía sin pedir el código, así que no recibió acceso.",
  error_hub_not_allowed: "Esta aplicación no se vincula con ese dock.",
  error_hub_refused: "El dock lo rechazó. {message}",
  error_hub_unreachable: "El servidor de esta aplicación no pudo alcanzar el dock. Inténtalo de nuevo.",
  error_invalid_drop: "No se pudo leer lo que soltaste. Vuelve a arrastrar el agente desde tu dock.",
  error_pairing_in_progress: "Este agente ya se está vinculando. Espera un momento.",
} satisfies Translation<typeof consentStrings & typeof handoffStrings & typeof dockingStrings> & Strings;
