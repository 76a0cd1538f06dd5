export const agentListStrings = {
  statusOffline: "Offline, retrying",
  statusPairing: "Pairing",
  statusUnconnected: "Not connected yet",
  statusCalling: "Working",
  statusWaiting: "Waiting for a pin",
  statusUnread: "Pinned, unread",
  statusRead: "Pinned, read",
  statusFailed: "Could not read",
  statusIdle: "Drag to point",
  shareView: {
    one: "Tell your agent which screen you are on",
    other: "Tell your agents which screen you are on",
  },
};

export const menuStrings = {
  factPin: "Pin",
  factPath: "Path",
  factScope: "Limited to",
  path_direct: "Direct",
  path_dock: "Dock",
  path_resident: "Built in",
  path_browser: "Browser",
  open_permissions: "Permissions",
  open_activity: "Activity",
  menuHint: "Names are not verified.",
  menuEdit: "Edit pin",
  unpin: "Unpin",
  unlink: "Unlink",
  unlinked: "{name} is shown as two agents again.",
  revoked: "{name} no longer has access.",
};
