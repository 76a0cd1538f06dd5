export const pointingStrings = {
  choosePrompt: "Choose what to point {name} at",
  chooseMorePrompt: "Choose what to add for {name}",
  chooseHelp: "Click what to point {name} at, or use the keys.",
  chooseKeys: "Arrows choose · Enter pins · Shift+Enter adds · Esc cancels",
  resizeKeys: "← wider · → narrower",
  resizeTouch: "Tap with another finger to widen",
  withWords: "selected words",
  withPicture: "with a picture",
  selectedRows: { one: "{count} selected row", other: "{count} selected rows" },
  addToPin: "Add to pin",
  openEditor: "Edit pin",
  finish: "Done",
  missed: "Nothing there can be pointed at.",
  missedWithPin: "Nothing there can be pointed at. {name} still points at {target}.",
  added: "{name} now also points at {target}.",
  stillTrying: "Waiting for the server…",
  cancel: "Cancel",
  cancelled: "Nothing was pinned.",
  nothingToPin: "Nothing here can be pointed at.",
  candidate: "{target}: {text}",
  pinned: "{name} is pinned to {target}.",
  unpinned: "{name} is no longer pinned.",
};

export const editorStrings = {
  editorHeading: "{name} points at {target}",
  noteLabel: "Note for {name}",
  notePlaceholder: "Ask or say something about it",
  sendNote: "Send note",
  noteSent: "{name} has your note.",
  noteRemoved: "The note is removed.",
  addMore: "Add more",
  wider: "Wider",
  narrower: "Narrower",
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
