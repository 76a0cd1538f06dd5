const en = {
  lang: "en",
  title: "Approvals",
  lead: "An agent asked for something that is hard to undo. Nothing runs until you approve it here.",
  empty: "Nothing is waiting. Requests appear here as they come.",
  disconnected: "Not connected. Trying again…",
  unnamedAgent: "An agent",
  wantsToRun: "wants to run",
  onThePage: "As the page shows it",
  emptyValue: "Empty",
  sendsEntry: "You entered this and have not sent it",
  replacesEntry: "Replaces what you entered:",
  actsOn: "Acts on",
  screen: "Screen",
  arguments: "Exact arguments",
  none: "None",
  approve: "Approve",
  deny: "Deny",
  approved: "Approved: running…",
  done: "Approved, and done",
  failed: "Approved, but it failed",
  notRun: "Approved, but nothing ran",
  unknown: "Approved. It may have run: check in the app",
  denied: "Denied",
  expired: "Expired: nothing ran",
  leftScreen: "It left the screen: nothing ran",
  withdrawn: "Withdrawn: nothing ran",
  signedOut: "Open the app in this browser and sign in, then load this page again.",
  notNavigated:
    "This page opens only in a tab of its own, over HTTPS or on this machine, and not through a service worker.",
};

export type Strings = typeof en;

const es: Strings = {
  lang: "es",
  title: "Aprobaciones",
  lead: "Un agente pidió algo difícil de deshacer. Nada se ejecuta hasta que lo apruebes aquí.",
  empty: "No hay nada en espera. Las solicitudes aparecen aquí al llegar.",
  disconnected: "Sin conexión. Reintentando…",
  unnamedAgent: "Un agente",
  wantsToRun: "quiere ejecutar",
  onThePage: "Tal como lo muestra la página",
  emptyValue: "Vacío",
  sendsEntry: "Lo escribiste tú y no lo has enviado",
  replacesEntry: "Sustituye lo que escribiste:",
  actsOn: "Actúa sobre",
  screen: "Pantalla",
  arguments: "Argumentos exactos",
  none: "Ninguno",
  approve: "Aprobar",
  deny: "Denegar",
  approved: "Aprobada: en curso…",
  done: "Aprobada y hecha",
  failed: "Aprobada, pero falló",
  notRun: "Aprobada, pero no se ejecutó nada",
  unknown: "Aprobada. Puede que se haya ejecutado: compruébalo en la aplicación",
  denied: "Denegada",
  expired: "Caducó: no se ejecutó nada",
  leftScreen: "Salió de la pantalla: no se ejecutó nada",
  withdrawn: "Retirada: no se ejecutó nada",
  signedOut: "Abre la aplicación en este navegador e inicia sesión; luego vuelve a cargar esta página.",
  notNavigated:
    "Esta página solo se abre en su propia pestaña, por HTTPS o en este equipo, y no a través de un service worker.",
};

/** By the browser's first language. */
export function stringsFor(request: Request): Strings {
  return /^\s*es\b/i.test(request.headers.get("accept-language") ?? "") ? es : en;
}
