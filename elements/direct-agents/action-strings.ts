export const agentActionStrings = {
  showAddress: "Show its address",
  renewAddress: "Get a new address",
  revoke: "Revoke",
  revokeQuestion: "Revoke {name}? It loses its access at once, and this cannot be undone.",
  revokeCancel: "Cancel",
};
