import { LAYER_PARTS } from "../shared/parts.js";

/** What the layer passes outward once there is an agent. A test holds these to the manifest. */
export const POINTING_PARTS = `${LAYER_PARTS},badges,badge,read-badge,failed-badge,numbered-badge,edit-button,unpin-button,pin-editor,pointable,words,missed,outline,outline-label,ghost,note,spotlight,approval,approval-display,approval-target,approval-entry,filled,filled-note,approval-notice,approval-link`;
