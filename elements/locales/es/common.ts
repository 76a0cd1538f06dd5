// What every page shows: the bar, marks and pointing. Menus and notes are here too, being so short.
import type { agentListStrings, menuStrings } from "../../agents/list-strings.js";
import type { barStrings } from "../../agents/strings.js";
import type { pointingStrings, calloutStrings, editorStrings } from "../../root/strings.js";
import type { markStrings } from "../../shared/mark-strings.js";
import type { loaderStrings } from "../../shared/strings.js";
import type { Translation } from "../locale.js";

export default {
  barLabel: "Agentes de IA",
  barGrip: "Plegar la barra, o arrastrar para moverla",
  addAgent: "Añadir agente",
  loadFailed: "No se pudo cargar. Reinténtalo o recarga la página.",
  retry: "Reintentar",
  needsReload:
    "No se pudo cargar parte de las herramientas para agentes. Puede que el sitio se haya actualizado.",
  reload: "Recargar",

  statusOffline: "Sin conexión",
  statusPairing: "Vinculando",
  statusUnconnected: "Aún sin conectar",
  statusCalling: "Trabajando",
  statusWaiting: "Te espera",
  statusUnread: "Fijado, sin leer",
  statusFailed: "No pudo leerlo",
  statusRead: "Fijado, leído",
  statusIdle: "Arrastra y señala",
  shareView: {
    one: "Decir a tu agente en qué pantalla estás",
    other: "Decir a tus agentes en qué pantalla estás",
  },

  open_permissions: "Permisos",
  open_activity: "Actividad",
  factPin: "Fijado en",
  factPath: "Vía",
  factScope: "Limitado a",
  path_direct: "Directa",
  path_dock: "Dock",
  path_resident: "Integrada",
  path_browser: "Navegador",
  menuHint: "Los nombres no están verificados.",
  menuEdit: "Editar",
  unpin: "Desfijar",
  unlink: "Separar",
  unlinked: "{name} vuelve a mostrarse como dos agentes.",
  revoked: "{name} ya no tiene acceso.",

  unnamedAgent: "Agente {number}",
  markLabel: "Señalarle algo a {name}",
  badgeUnread: "{name} está fijado aquí y aún no lo ha mirado. Moverlo",
  badgeFailed: "{name} está fijado aquí y no pudo leerlo. Moverlo",
  badgeRead: "{name} está fijado aquí y ya lo ha mirado. Moverlo",
  badgeNumbered: "Quitar el número {number} de lo que señalas a {name}",
  editPin: "Editar lo que señalas a {name}",
  unpinAgent: "Desfijar a {name}",

  choosePrompt: "Elige qué señalarle a {name}",
  chooseMorePrompt: "Elige qué más señalarle a {name}",
  chooseHelp: "Haz clic en lo que quieras señalarle a {name}, o usa el teclado.",
  chooseKeys: "Las flechas eligen · Intro fija · Mayús+Intro añade · Esc cancela",
  resizeKeys: "← ampliar · → reducir",
  resizeTouch: "Toca con otro dedo para ampliar",
  withWords: "palabras seleccionadas",
  withPicture: "con una imagen",
  selectedRows: { one: "{count} fila seleccionada", other: "{count} filas seleccionadas" },
  addToPin: "Añadir",
  openEditor: "Editar",
  finish: "Listo",
  missed: "Ahí no hay nada que señalar.",
  missedWithPin: "Ahí no hay nada que señalar. {name} sigue fijado en {target}.",
  added: "{name} ahora también está fijado en {target}.",
  stillTrying: "Esperando al servidor…",
  cancel: "Cancelar",
  cancelled: "No se fijó nada.",
  nothingToPin: "Aquí no hay nada que señalar.",
  candidate: "{target}: {text}",
  pinned: "{name} está fijado en {target}.",
  unpinned: "{name} ya no está fijado.",
  dismiss: "Cerrar",

  editorHeading: "{name} está fijado en {target}",
  noteLabel: "Nota para {name}",
  notePlaceholder: "Pregunta o comenta algo",
  sendNote: "Enviar nota",
  noteSent: "{name} tiene tu nota.",
  noteRemoved: "Se quitó la nota.",
  addMore: "Añadir más",
  wider: "Ampliar",
  narrower: "Reducir",

  pointsAt: "{name} señala {target}",
  showTarget: "Ver",
} satisfies Translation<
  typeof barStrings &
    typeof agentListStrings &
    typeof menuStrings &
    typeof loaderStrings &
    typeof markStrings &
    typeof pointingStrings &
    typeof editorStrings &
    typeof calloutStrings
>;
