import type { agentActionStrings } from "../../direct-agents/action-strings.js";
import type {
  accessStrings,
  connectStrings,
  browserAgentStrings,
  dockOfferStrings,
} from "../../direct-agents/strings.js";
import type { Strings } from "../catalogue.js";
import type { Translation } from "../locale.js";

export default {
  addHeading: "Añade tu agente de IA",
  addHint: "Elige qué puede hacer aquí. Estos interruptores también están en su menú.",
  nameLabel: "Nombre",
  namePlaceholder: "Opcional",
  scopeLabel: "Acceso",
  scopeAll: "Todo lo que tú puedes ver",
  limitedHint:
    "Solo podrá hacer todo esto dentro de ese límite. Las herramientas y acciones que no puedan respetarlo quedan cerradas.",
  create: "Crear agente",
  noServer: "Este sitio no tiene servidor para agentes. Pide a su responsable que lo sirva con apc serve.",
  listHeading: { one: "Tu agente", other: "Tus {count} agentes" },
  listHint: "Edita un nombre para cambiarlo.",
  renameLabel: "Cambiar el nombre de {name}",
  connectHeading: "Conecta a {name}",
  secretHint: "Esta dirección es secreta. Cópiala ahora, porque no se guarda.",
  clientLabel: "Cliente",
  otherClient: "Otro",
  commandHint: "Ejecuta esto en una terminal y reinicia {client}.",
  linkHint: "Abre el enlace o añade esta dirección como servidor MCP.",
  urlHint: "Añade esta dirección a tu cliente como servidor MCP (Streamable HTTP).",
  localHint: "claude.ai y ChatGPT solo llegan a direcciones HTTPS públicas, así que no pueden usar esta.",
  useBearer: "Enviar el secreto como token Bearer",
  variableHint: "{client} lee el token de esta variable. Defínela donde inicies {client}.",
  headerHint: "El cliente debe enviar esta cabecera.",
  openIn: "Añadir a {client}",
  copy: "Copiar",
  copied: "Copiado",
  copyByHand: "Seleccionado. Cópialo con el teclado o el menú.",
  promptHint: "Arrastra la marca sobre algo y pregunta:",
  firstPrompt: "¿Qué estoy señalando en {app}?",
  qrSummary: "Mostrar un código QR",
  qrLabel: "Código QR de la dirección del agente",
  awaitingClient: "Esperando a que se conecte…",
  clientConnected: "{name} se ha conectado.",
  done: "Listo",

  accessLabel: "Qué puede hacer",
  allow_read: "Leer",
  allow_write: "Hacer cambios",
  allow_view: "Ver en qué pantalla estás",
  unable_read: "Nada, ni siquiera lo que le señales",
  unable_write: "Ninguno",
  unable_view: "No se le dice",
  ablePin: "Lo que le señales",
  ableAnyPin: "Cualquier cosa de la página que le señales",
  ablePictures: "Una copia de la imagen o del gráfico que le señales",
  ableMarked: "Todo lo que se puede señalar, aunque no lo señales",
  ableElsewhere: "Lo demás que las páginas de la aplicación ofrezcan a los agentes",
  able_read: "En cualquier momento, sin que señales nada: {tools}",
  able_write: "Sin preguntarte: {tools}",
  able_destructive: "Solo si lo apruebas: {tools}",
  ableStates: "Y lo que la página cuenta de sí misma: {states}",
  ableNoView: "Esta página no se lo dice",
  ableViewOff: "Lo has desactivado en la barra para todos tus agentes",
  ableEverywhere: "Si no lo limitas, estas herramientas llegan a todo lo que tú alcanzas en esta aplicación.",
  unlistedTools: "las herramientas propias de la aplicación",
  anyAction: "cualquier acción que ofrezcan las páginas de la aplicación",
  otherActions: "cualquier otra acción que ofrezcan las páginas de la aplicación",
  andMore: "{count} más",
  reachSummary: "Limitar su alcance",
  reachGroups: "Solo estos grupos",
  reachPack: "Solo este paquete",
  reachKinds: "Tipos que puede ver",

  showAddress: "Mostrar su dirección",
  renewAddress: "Obtener otra dirección",
  revoke: "Revocar",
  revokeQuestion: "¿Revocar a {name}? Pierde el acceso de inmediato y no se puede deshacer.",
  revokeCancel: "Cancelar",
  error_already_connected: "Ese agente ya se conectó, así que conserva su dirección.",
  error_invalid_name: "Un nombre necesita al menos un carácter visible.",

  browserHeading: "El agente de tu navegador",
  browserIsIn: "Puede usar esta página. Sus permisos están en su menú de la barra.",
  browserIsOut: "No tiene acceso a esta página hasta que lo permitas.",
  admitBrowser: "Permitir el acceso",
  error_no_webmcp: "Este navegador no tiene un agente propio (WebMCP).",
  error_webmcp_forbidden:
    "La configuración de este sitio no le permite dar herramientas al agente del navegador.",
  error_webmcp_failed:
    "El agente del navegador necesita el almacenamiento y los scripts de este sitio. Permítelos y recarga.",

  ownDockHeading: "Tu dock",
  ownDockNoServer: "Este sitio no tiene servidor para agentes, pero puede vincularse con tu propio dock.",
  ownDockHint: "Arrastra un agente desde tu dock hasta esta página, o elige uno allí.",
  ownDockUse: "Usar mi dock",
  ownDockChoose: "Elegir un agente en tu dock",
  error_dock_forbidden:
    "Tu navegador impide que este sitio llegue a tu dock. Permite el acceso a la red local en los ajustes del sitio, junto a la dirección, e inténtalo de nuevo.",
  error_dock_needs_origin:
    "Un dock solo se vincula con una página servida por un servidor web, no con un archivo.",
  error_dock_not_in_policy:
    "La Content-Security-Policy de este sitio le impide llegar a tu dock. Su autor debe añadirlo a connect-src.",
  error_dock_unreachable:
    "Tu dock no respondió. Inícialo con «apc dock» e inténtalo de nuevo. Si ya está en marcha, puede que este navegador no deje que las páginas lleguen a tu equipo: prueba con otro.",
  error_other_dock: "Esta página no se vincula con ese dock.",
} satisfies Translation<
  typeof accessStrings &
    typeof agentActionStrings &
    typeof connectStrings &
    typeof browserAgentStrings &
    typeof dockOfferStrings
> &
  Strings;
