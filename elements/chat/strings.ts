export const chatStrings = {
  chatName: "Assistant",
  chatGreeting: "Ask about this screen, or tell me what to do. Drag my mark onto something to point at it.",
  chatNoModel: "No model is connected. Start the server with LLM_BASE_URL, LLM_MODEL and LLM_KEY set.",
  chatField: "Message",
  chatSend: "Send",
  chatStop: "Stop",
  chatClear: "New conversation",
  chatTooLong: "Write at most {max} characters.",
  chatApprove: "Review",
  chat_running: "Working…",
  chat_waiting: "Waiting for you",
  chat_done: "Done",
  chat_failed: "Failed",
  chat_denied: "Denied",
  chat_stopped: "Stopped",
  chat_cut_off: "The connection was lost. Try again.",
};

export const bubbleStrings = { chatLabel: "Chat" };
