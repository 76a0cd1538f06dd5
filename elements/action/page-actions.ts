import { Changes } from "../../src/dom/actions/changes.js";
import { Scene } from "../../src/dom/actions/scene.js";
import type { Finder } from "../../src/dom/finder.js";
import type { Layer } from "../../src/dom/layer.js";
import { type Asker, isLimited, seesFor } from "../../src/page/access.js";
import { MessageRoom } from "../../src/page/actions/message-room.js";
import { type Offer, type OfferSource, onlySeen } from "../../src/page/actions/offer.js";
import { PageUndos } from "../../src/page/actions/page-undos.js";
import { describeRows } from "../../src/page/actions/rows.js";
import { Runs } from "../../src/page/actions/runs.js";
import { copyWithImages, type EncodeImage } from "../../src/page/given-images.js";
import type { Locate } from "../../src/page/reporter.js";
import type { PageSession } from "../../src/page/session.js";
import type { ActionOffer, ActionResult, Offers } from "../../src/protocol/actions.js";
import { groupBy } from "../../src/protocol/group-by.js";
import { MAX_IMAGE_LENGTH } from "../../src/protocol/images.js";
import type { PageCall } from "../../src/protocol/messages.js";
import type { Target } from "../../src/protocol/target.js";
import { bounded } from "../context/bounded.js";
import { readContext } from "../context/values.js";
import type { Notices } from "../root/notices.js";
import type { Declarations, RootHost } from "../shared/declarations.js";
import { Approvals } from "./approvals.js";
import { type Search, tolerateIn } from "./declared.js";
import { FilledMarks } from "./filled-marks.js";
import { findOffers, sampleOffers } from "./offers.js";
import { textsOf } from "./target-texts.js";

interface Needs {
  session: PageSession;
  declared: Pick<Declarations, "actions" | "contexts">;
  layer: Layer;
  finder: Finder;
  locate: Locate;
  notices: Notices;
  encodeImage: EncodeImage;
}

/** The action has run, so a result that cannot travel must not look like a failure. */
async function sendable({ result, ...rest }: ActionResult, encodeImage: EncodeImage): Promise<ActionResult> {
  try {
    const copy = await copyWithImages(result, encodeImage, MAX_IMAGE_LENGTH);
    return { result: new MessageRoom().takes([copy, rest]) ? copy : bounded(copy), ...rest };
  } catch (error) {
    console.warn("apc: an action's result is not JSON, so the agent gets null.", error);
    return { result: null, ...rest };
  }
}

/** The part of a root that loads when an agent first asks about actions, or a call first waits for approval. */
export class PageActions implements OfferSource {
  readonly runs: Runs;
  readonly approvals: Approvals;

  readonly #root: RootHost;
  readonly #needs: Needs;
  readonly #changes = new Changes();
  readonly #filled: FilledMarks;

  constructor(root: RootHost, needs: Needs) {
    const { session, declared, layer, notices } = needs;
    this.#root = root;
    this.#needs = needs;
    this.#filled = new FilledMarks(root, session, notices, layer);
    this.runs = new Runs(this, new PageUndos(() => root.undos), () => this.approvals.update());
    this.approvals = new Approvals(root, session, notices, layer, this.runs);
    session.watchers.add(() => {
      this.runs.cancelOrphans((grantId) => session.grant(grantId));
      this.#changes.noteIfChanged(() => [...declared.actions, ...declared.contexts, this.address()]);
    });
  }

  offers(asker: Asker, name?: string, key?: string | null): Offer[] {
    return findOffers(this.#search(asker), this.#needs.declared.actions, name, key);
  }

  controls(asker: Asker): ReturnType<OfferSource["controls"]> {
    const { session } = this.#needs;
    const { grantId } = asker;
    return {
      sees: seesFor(session, asker, this.#root.groups),
      proposePack: (proposal) => session.request("propose-pack", { grantId, proposal }),
      activity: (limit = 20) => session.request("own-activity", { grantId, limit }),
    };
  }

  textsOf(targets: Target[], { element }: Offer): string[] {
    return textsOf(targets, element, this.#needs.finder);
  }

  address(): string {
    return this.#needs.locate().address;
  }

  watch(listener: () => void, signal: AbortSignal): void {
    this.#changes.watch(listener, signal);
  }

  async run(call: PageCall<"run_action">): Promise<ActionResult> {
    return sendable(await this.runs.run(call), this.#needs.encodeImage);
  }

  async actions(asker: Asker, search = this.#search(asker)): Promise<ActionOffer[]> {
    const offers = await onlySeen(
      (isLimited(asker) ? findOffers : sampleOffers)(search, this.#needs.declared.actions),
      asker,
      this.controls(asker).sees,
    );
    return [...groupBy(offers, ({ name }) => name).values()].flatMap(
      (rows) => tolerateIn(rows[0]!.source, () => describeRows(rows, isLimited(asker))) ?? [],
    );
  }

  async list(asker: Asker): Promise<Offers> {
    const search = this.#search(asker);
    const [actions, context] = await Promise.all([
      this.actions(asker, search),
      readContext(search, this.#needs.declared.contexts, this.controls(asker).sees),
    ]);
    const room = new MessageRoom();
    return {
      actions: actions.filter(room.takes),
      context: context.filter(room.takes),
      truncated: room.truncated,
    };
  }

  #search(asker: Asker): Search {
    const { layer, finder } = this.#needs;
    const markFilled: Search["markFilled"] = (form, fields) => this.#filled.mark(asker.grantId, form, fields);
    return { scene: new Scene(layer.blocker), finder, asker, markFilled };
  }
}
