// Filling a pack by pointing: each thing that the person chooses is added, until they finish.
import { html, render } from "lit";
import { aim } from "../../src/dom/aim.js";
import type { Gesture } from "../../src/dom/gesture.js";
import { consume, listen } from "../../src/dom/listen.js";
import type { Spot } from "../../src/dom/marking.js";
import { enrol, onAbort } from "../../src/protocol/lifetime.js";
import type { Grant } from "../../src/page/session.js";
import type { Pack } from "../../src/protocol/control.js";
import { type Target, targetKey } from "../../src/protocol/target.js";
import type { Pointing } from "../root/pointing.js";
import { labelOf } from "../shared/mark.js";
import { failureText, translator } from "../shared/strings.js";
import { permissionStrings } from "./strings.js";

/** Each costs a search of the page. */
const MAX_OUTLINED = 100;

let current: AbortController | undefined;

/** Settles when the person has finished. */
export function fillByPointing(pointing: Pointing, { link, agent }: Grant, pack: Pack): Promise<void> {
  const { finder, outlines, layer, root, page } = pointing;
  const t = translator(root, permissionStrings);
  current?.abort();
  const over = (current = new AbortController());
  const { signal } = over;
  const finish = (): void => over.abort();
  const toast = document.createElement("div");
  const held = new Map<string, Spot | undefined>(
    pack.targets.map((target, at) => [
      targetKey(target),
      at < MAX_OUTLINED ? finder.find(target) : undefined,
    ]),
  );

  function draw(refusal?: string): void {
    if (signal.aborted) return;
    outlines.set(
      "pack",
      agent,
      [...held.values()].flatMap((spot) => spot ?? []),
    );
    const prompt = `${t("fillPrompt", { name: pack.name })} · ${t("packSize", { count: held.size })}`;
    render(
      html`<div class="toast ui card row" part="toast">
        <p class=${refusal ? "grow danger" : "grow"} part="message">${refusal ?? prompt}</p>
        <button part="button" @click=${finish}>${t("finishFilling")}</button>
      </div>`,
      toast,
    );
  }

  async function add(target: Target, spot: Spot): Promise<void> {
    try {
      await link.request("save-pack", { packId: pack.id, change: { add: [target] } });
      held.set(targetKey(target), spot);
      pointing.announce(t("addedToPack", { target: labelOf(target) }));
      draw();
    } catch (error) {
      pointing.announce(failureText(root, error));
      draw(failureText(root, error));
    }
  }

  const gesture: Gesture = {
    finder,
    signal,
    over(spot, by) {
      const label = spot && labelOf(spot.target);
      if (label && typeof by === "string") pointing.announce(t("fillCandidate", { target: label, text: by }));
      outlines.aim(agent, spot);
    },
    end(spot) {
      if (spot) void add(spot.target, spot);
      else finish();
    },
  };
  listen(
    window,
    "keydown",
    (event: KeyboardEvent) => event.key === "Escape" && (consume(event), finish()),
    signal,
  );
  // Choosing an agent's mark begins another gesture.
  enrol(page.session.watchers, () => (pointing.activeGrant || link.status !== "online") && finish(), signal);
  layer.root.prepend(toast);
  layer.raise();
  draw();
  aim(gesture, layer.blocker);
  pointing.announce(t("fillHelp", { name: pack.name }));
  return new Promise((resolve) =>
    onAbort(signal, () => {
      toast.remove();
      outlines.remove("aim");
      outlines.remove("pack");
      resolve();
    }),
  );
}
