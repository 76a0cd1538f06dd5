export const pointingStrings = {
  choosePrompt: "Choose what to point {name} at",
  chooseHelp: "Click what to point {name} at, or use the arrow keys and Enter. Escape cancels.",
  cancel: "Cancel",
  cancelled: "Nothing was pinned.",
  nothingToPin: "Nothing here can be pointed at.",
  candidate: "{target}: {text}",
  pinned: "{name} is pinned to {target}.",
  unpinned: "{name} is no longer pinned.",
};

export const calloutStrings = {
  pointsAt: "{name} points at {target}",
  showTarget: "Show me",
};

export const webmcpStrings = {
  browserAgent: "Browser agent",
  approve: "Approve",
  deny: "Deny",
};
