import type { connectStrings, browserAgentStrings, dockOfferStrings } from "../../direct-agents/strings.js";
import type { Strings } from "../catalogue.js";
import type { Translation } from "../locale.js";

export default {
  addHeading: "Añade tu agente de IA",
  addHint: "Sabrá en qué pantalla estás y podrá leer aquello sobre lo que arrastres su marca.",
  nameLabel: "Nombre",
  namePlaceholder: "Opcional",
  scopeLabel: "Acceso",
  scopeAll: "Todo lo que tú puedes ver",
  create: "Crear agente",
  noServer: "Este sitio no tiene servidor para agentes. Pide a su responsable que lo sirva con apc serve.",
  listHeading: { one: "Tu agente", other: "Tus {count} agentes" },
  listHint: "Edita un nombre para cambiarlo.",
  renameLabel: "Cambiar el nombre de {name}",
  connectHeading: "Conecta a {name}",
  secretHint: "Esta dirección es secreta y solo se muestra ahora.",
  clientLabel: "Cliente",
  otherClient: "Otro",
  commandHint: "Ejecuta esto en una terminal y reinicia {client}.",
  linkHint: "Abre el enlace o añade esta dirección como servidor MCP.",
  urlHint: "Añade esta dirección a tu cliente como servidor MCP (Streamable HTTP).",
  localHint: "claude.ai y ChatGPT solo llegan a direcciones HTTPS públicas, así que no pueden usar esta.",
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
    "Tu dock no respondió. Inícialo con «npx apc-elements dock» e inténtalo de nuevo. Si ya está en marcha, puede que este navegador no deje que las páginas lleguen a tu equipo: prueba con otro.",
  error_other_dock: "Esta página no se vincula con ese dock.",
} satisfies Translation<typeof connectStrings & typeof browserAgentStrings & typeof dockOfferStrings> &
  Strings;
