import type { approvalStrings } from "../../action/strings.js";
import type { webmcpStrings } from "../../root/strings.js";
import type { Strings } from "../catalogue.js";
import type { Translation } from "../locale.js";

export default {
  approvalsWaiting: {
    one: "{count} acción espera tu aprobación",
    other: "{count} acciones esperan tu aprobación",
  },
  wantsToRun: "{name} quiere ejecutar {action}",
  approvalArguments: "Argumentos exactos",
  onThePage: "Tal como lo muestra la página",
  emptyValue: "Vacío",
  sendsEntry: "Lo escribiste tú y no lo has enviado",
  replacesEntry: "Sustituye lo que escribiste: {entered}",
  filledByAgent: "{name} rellenó esto. Revísalo y envíalo tú.",
  reviewApproval: "Revisar",
  approveOrDeny: "Aprobar o rechazar",
  showAction: "Muéstrame",

  browserAgent: "Agente del navegador",
  approve: "Aprobar",
  deny: "Rechazar",
} satisfies Translation<typeof approvalStrings & typeof webmcpStrings> & Strings;
