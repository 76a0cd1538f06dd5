// The signs by which a page knows that it needs the code for docks.

/** The data type of a dock's drag. Its value is a `DockDrop` as JSON. */
export const DOCK_DRAG_TYPE = "application/x-apc-agent";
/** Where the connect page keeps its fragment, in `sessionStorage`. */
export const CONNECT_STORAGE_KEY = "apc-connect";
/** Where a page that has paired straight with a dock keeps its tokens, in `localStorage`. */
export const PAGE_PAIRINGS_KEY = "apc:dock";
