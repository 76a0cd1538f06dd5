// Apart from the panel's, which load only when it is opened.
export const bubbleStrings = { chatLabel: "Chat" };
