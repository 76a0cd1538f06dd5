export const handoffStrings = {
  handoff_code: "Type this code in your dock",
  handoff_codeHint: "Your dock at {hub} is asking for it.",
  handoff_connecting: "Connecting",
  handoff_connectingHint: "Your dock at {hub} took the code, and is connecting.",
  handoff_paired: "Paired",
  handoff_pairedHint: "Drag your agent from the dock onto anything in this app to point at it.",
  handoff_expired: "The code has expired",
  handoff_expiredHint: "Drop the agent again, or use Connect an app in your dock.",
  handoff_ended: "Not paired",
  handoff_endedHint: "The pairing ended, and the dock has no access. Drop the agent again to start over.",
  handoffWarning:
    "Type it only in your own dock, and never give it to anyone. If your dock does not ask for it, cancel.",
  handoffLeft: "{time} left",
  handoffCopy: "Copy the code",
  handoffCopied: "Copied",
  handoffCancel: "Cancel",
  handoffDone: "Done",
};
