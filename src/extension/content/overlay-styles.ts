import { LAYER_CSS } from "../../dom/layer.js";

export const OVERLAY_CSS = `${LAYER_CSS}
.outline, .badge, .notice { position: absolute; box-sizing: border-box; }
.outline, .badge { top: 0; left: 0; }
.outline {
  border-radius: 4px; background: #4650dd1a;
  outline: 2px solid #4650dd; box-shadow: 0 0 0 3px #fff;
}
.badge, .notice {
  display: flex; align-items: center; pointer-events: auto; direction: ltr;
  font: 500 12px/1.4 system-ui, sans-serif; color: #fff; background: #4650dd;
  border: 1px solid #fff; box-shadow: 0 2px 8px #0004;
}
.badge { border-radius: 14px; white-space: nowrap; user-select: none; }
.badge[draggable=true] { cursor: grab; }
.badge > span { max-width: 18em; padding: 0 2px 0 10px; overflow: hidden; text-overflow: ellipsis; }
.badge[data-state=read] { background: #17703f; }
.badge:is([data-state=asking], [data-state=ended]) { background: #5b5e6b; }
button {
  min-width: 24px; min-height: 24px; padding: 0 6px; border: 0; border-radius: 12px;
  font: inherit; color: inherit; background: none; cursor: pointer;
}
button:hover { background: #0003; }
button:focus-visible { outline: 2px solid; outline-offset: -2px; }
.left-out { text-decoration: underline; }
.notice {
  inset: auto 16px 16px; width: fit-content; max-width: min(36em, 100% - 32px); margin: auto; gap: 8px;
  padding: 10px 8px 10px 14px; border-radius: 10px; font-size: 14px; background: #26272e;
}
`;
