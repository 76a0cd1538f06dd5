/** The tracker follows targets, and what an action draws around need not be one. */
export const UNNAMED = { kind: "action", id: null, part: null, params: null };
