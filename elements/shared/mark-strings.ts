export const markStrings = {
  unnamedAgent: "Agent {number}",
  markLabel: "Point {name} at something",
  badgeUnread: "{name} is pinned here and has not looked yet. Move the pin",
  badgeRead: "{name} is pinned here and has looked. Move the pin",
  badgeFailed: "{name} is pinned here and could not read it. Move the pin",
  badgeNumbered: "Take number {number} out of what {name} points at",
  editPin: "Edit the pin of {name}",
  unpinAgent: "Unpin {name}",
};
