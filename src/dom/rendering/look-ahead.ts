// Asks the browser about a large element a slice at a time, so that the walk which follows holds the page only briefly.
import { pauseIfDue } from "../slices.js";
import { encloses } from "./clipping.js";
import { FlatNode } from "./flat-node.js";
import { shownText } from "./shown-text.js";

const CHANGES = { subtree: true, childList: true, attributes: true, characterData: true };
/** The clock is asked once in this many nodes. */
const STRIDE = 16;

/** Yields each element that it is in, until it has met `room` characters. */
function* visit(root: FlatNode, room: number, inner: Node[]): Generator<FlatNode> {
  const open = [{ node: root, index: 0 }];
  for (let count = 1; open.length > 0 && room > 0; count++) {
    const place = open.at(-1)!;
    const { node } = place;
    if (count % STRIDE === 0) yield node;
    if (place.index === 0) {
      void [node.clipping, node.generated];
      const own = node.dom.shadowRoot ?? (node.dom as HTMLIFrameElement).contentDocument;
      if (own) inner.push(own);
    }
    const child = node.child(place.index++);
    if (!child) open.pop();
    else if (!(child instanceof FlatNode))
      room -= (child.data.trim() && shownText(child, node)?.text.length) || 0;
    else if (!child.isHidden && child.tag !== "select") open.push({ node: child, index: 0 });
  }
}

/** Says whether what the tree has learned still holds: the element may have changed or moved in a pause. */
export async function lookAhead(root: FlatNode, room: number): Promise<boolean> {
  const unwatched: Node[] = [root.element];
  let hasChanged = false;
  let changes: MutationObserver | undefined;
  for (const node of visit(root, room, unwatched)) {
    const pause = pauseIfDue();
    if (!pause) continue;
    changes ??= new MutationObserver(() => (hasChanged = true));
    for (const each of unwatched.splice(0)) changes.observe(each, CHANGES);
    const before = node.dom.getBoundingClientRect();
    await pause;
    const now = node.dom.getBoundingClientRect();
    if ((hasChanged ||= !encloses(before, now, 0) || !encloses(now, before, 0))) break;
  }
  changes?.disconnect();
  return !hasChanged;
}
