export const barStrings = {
  barLabel: "AI agents",
  barGrip: "Fold the bar, or drag to move it",
  addAgent: "Add agent",
};
