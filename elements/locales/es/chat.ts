import type { bubbleStrings } from "../../chat/bubble-strings.js";
import type { chatStrings } from "../../chat/strings.js";
import type { Strings } from "../catalogue.js";
import type { Translation } from "../locale.js";

export default {
  chatLabel: "Chat",
  chatName: "Asistente",
  chatGreeting: "Pregunta sobre esta pantalla o dime qué hacer. Arrastra mi marca sobre algo para señalarlo.",
  chatNoModel: "No hay ningún modelo conectado. Inicia el servidor con LLM_BASE_URL, LLM_MODEL y LLM_KEY.",
  chatField: "Mensaje",
  chatSend: "Enviar",
  chatStop: "Detener",
  chatRetry: "Reintentar",
  chatClear: "Nueva conversación",
  chatTooLong: "Escribe {max} caracteres como máximo.",
  chatApprove: "Revisar",
  chat_running: "Trabajando…",
  chat_waiting: "Esperando tu respuesta",
  chat_done: "Hecho",
  chat_failed: "Falló",
  chat_denied: "Denegado",
  chat_stopped: "Detenido",
  chat_outcome_unknown: "Puede haberse ejecutado",
  chat_cut_off: "Se perdió la conexión. Inténtalo de nuevo.",
  error_answer_filtered: "El proveedor del modelo detuvo esta respuesta. Pregunta de otra forma.",
  error_answer_too_long: "La respuesta llegó a su límite. Pide el resto, o pide menos.",
  error_cancelled: "La respuesta se canceló.",
  error_chat_address_limit: "Tu red ha enviado muchos mensajes. Inténtalo más tarde.",
  error_chat_busy: "Hay demasiadas conversaciones ahora. Inténtalo en un momento.",
  error_chat_daily_limit: "El asistente llegó a su límite diario. Inténtalo más tarde.",
  error_chat_owner_limit: "Has enviado muchos mensajes. Inténtalo más tarde.",
  error_model_busy: "El modelo está ocupado. Inténtalo en un momento.",
  error_model_failed: "El modelo no pudo responder. Inténtalo de nuevo.",
  error_model_refused: "El modelo está mal configurado. Avisa a quien administra esta aplicación.",
  error_model_silent: "El modelo no dio respuesta. Inténtalo de nuevo.",
  error_model_timeout: "El modelo tardó demasiado. Inténtalo de nuevo.",
  error_too_many_steps: "Hicieron falta demasiados pasos. Envía un mensaje para seguir.",
} satisfies Translation<typeof bubbleStrings & typeof chatStrings> & Strings;
