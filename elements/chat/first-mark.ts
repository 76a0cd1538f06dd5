import { html, type LitElement } from "lit";
import { listen } from "../../src/dom/listen.js";
import type { Conversation } from "../../src/page/conversation.js";
import type { Lazy } from "../../src/page/lazy.js";
import type { Controllers } from "../root/controllers.js";
import { markStrings } from "../shared/mark-strings.js";
import { translator } from "../shared/translate.js";

/**
 * Stands in for the mark until the agent exists, so that opening the panel makes nothing. A press makes
 * the agent, and is then handed to its real mark.
 */
export function renderFirstMark(
  host: LitElement,
  controllers: Lazy<Pick<Controllers, "gestures" | "notices">>,
  talk: Conversation,
  name: string,
): unknown {
  const label = translator(host, markStrings)("markLabel", { name });

  async function point(press?: PointerEvent): Promise<void> {
    const held = new AbortController();
    let mark: HTMLElement | null = null;
    const release = ({ type, pointerType }: PointerEvent): void => {
      held.abort();
      // A mouse sends no click when what it pressed has been replaced.
      if (type === "pointerup" && pointerType === "mouse" && !controllers.value?.gestures.isDragging)
        mark?.click();
    };
    if (press) listen(window, "pointerup pointercancel", release, held.signal);
    const { notices } = await controllers.whenLoaded();
    await notices.attempt(talk.join(name));
    await host.updateComplete;
    mark = host.shadowRoot!.querySelector("[data-apc-mark]");
    mark?.focus();
    if (press && !held.signal.aborted) mark?.dispatchEvent(new PointerEvent(press.type, press));
    else mark?.click();
  }

  return html`<button
    class="mark"
    part="mark"
    data-tint="1"
    data-initial=${[...name][0]!}
    aria-label=${label}
    title=${label}
    @pointerdown=${(event: PointerEvent) => event.button || point(event)}
    @click=${(event: PointerEvent) => event.detail || point()}
  ></button>`;
}
