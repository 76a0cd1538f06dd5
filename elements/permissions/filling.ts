// Filling a pack by pointing: each thing that the person chooses is added, until they finish.
import { html } from "lit";
import { Choice } from "../../src/dom/choice.js";
import { type Gesture, isFar, pointOf } from "../../src/dom/gesture.js";
import { consume, listen } from "../../src/dom/listen.js";
import type { Spot } from "../../src/dom/marking.js";
import { enrol, onAbort } from "../../src/protocol/lifetime.js";
import type { LinkedGrant } from "../../src/page/session.js";
import type { Pack } from "../../src/protocol/control.js";
import { groupsIn } from "../../src/protocol/packs.js";
import { type Target, targetKey } from "../../src/protocol/target.js";
import { labelOf } from "../shared/agent.js";
import type { RootContext } from "../shared/context.js";
import { titlesIn } from "../shared/titles.js";
import { translator } from "../shared/translate.js";
import { permissionStrings } from "./strings.js";

/** Each costs a search of the page. */
const MAX_OUTLINED = 100;

const DOUBLE_CLICK_MS = 500;

let current: AbortController | undefined;

/** Settles when the person has finished. `click` is the one that began it. */
export function fillByPointing(
  host: Element,
  context: RootContext,
  { link, agent }: LinkedGrant,
  pack: Pack,
  click: MouseEvent,
): Promise<void> {
  const { session, controllers } = context;
  const { namedFinder: finder, outlines, layer, notices, gestures } = controllers.value!;
  const titleOf = (target: Target): string => titlesIn(context)(target);
  const t = translator(host, permissionStrings);
  current?.abort();
  const over = (current = new AbortController());
  const { signal } = over;
  const finish = (): void => over.abort();
  const held = new Map<string, Spot | undefined>(
    pack.targets.map((target, at) => [
      targetKey(target),
      at < MAX_OUTLINED ? finder.find(target) : undefined,
    ]),
  );

  function outline(): void {
    if (signal.aborted) return;
    outlines.set(
      "pack",
      agent,
      [...held.values()].flatMap((spot) => spot ?? []),
    );
  }

  async function add(target: Target, spot: Spot): Promise<void> {
    const [group] = groupsIn({ ...pack, groups: [], targets: [target] });
    const change = group ? { groups: { [group]: true } } : { add: [target] };
    await link.request("save-pack", { packId: pack.id, change });
    held.set(targetKey(target), spot);
    outline();
  }

  const choice = new Choice(finder);
  const gesture: Gesture = {
    choice,
    signal,
    over(by) {
      const { spot } = choice;
      const label = spot && labelOf(spot.target);
      if (label && typeof by === "string") notices.announce(t("fillCandidate", { target: label, text: by }));
      outlines.aim(agent, spot, undefined, spot && titleOf(spot.target));
    },
    cancel: finish,
    drop() {
      const { spot } = choice;
      if (spot)
        void notices.attempt(add(spot.target, spot), t("addedToPack", { target: titleOf(spot.target) }));
      else finish();
    },
  };
  listen(
    window,
    "keydown",
    (event: KeyboardEvent) => event.key === "Escape" && (consume(event), finish()),
    signal,
  );
  // A menu that has closed leaves the page under the second press of a double click.
  const ignoreRepeat = (event: MouseEvent): unknown =>
    click.detail > 0 &&
    event.timeStamp - click.timeStamp < DOUBLE_CLICK_MS &&
    !isFar(pointOf(event), pointOf(click)) &&
    consume(event);
  listen(window, "pointerdown click", ignoreRepeat, signal);
  // Choosing an agent's mark begins another gesture.
  enrol(session.watchers, () => (gestures.activeGrant || link.status !== "online") && finish(), signal);
  host.toggleAttribute("data-filling", true);
  const text = (): string =>
    `${t("fillPrompt", { name: pack.name })} · ${t("packSize", { count: held.size })}`;
  notices.prompt(
    { text, buttons: () => html`<button part="button" @click=${finish}>${t("finishFilling")}</button>` },
    signal,
  );
  layer.raise();
  outline();
  gestures.aim(gesture);
  notices.announce(t("fillHelp", { name: pack.name }));
  return new Promise((resolve) =>
    onAbort(signal, () => {
      host.removeAttribute("data-filling");
      outlines.endAim();
      outlines.remove("pack");
      resolve();
    }),
  );
}
