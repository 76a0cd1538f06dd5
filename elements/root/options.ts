import { mayLackIds } from "../../src/dom/declared.js";
import type { Finder } from "../../src/dom/finder.js";
import type { Drops } from "../../src/page/drops.js";
import type { EncodeImage } from "../../src/page/given-images.js";
import type { Lazy } from "../../src/page/lazy.js";
import type { Declarations, RootHost } from "../shared/declarations.js";
import type { Features } from "./features.js";
import type { Unnamed } from "./unnamed.js";

type Pictures = typeof import("../../src/dom/pictures/index.js");

/** The features that an author switches on. Each loads as soon as it is, and counts only while it stays so. */
export class Options {
  readonly #root: RootHost;
  readonly #rules: Declarations["rules"];
  readonly #unnamed: Lazy<Unnamed>;
  readonly #pictures: Lazy<Pictures>;

  constructor(
    root: RootHost,
    features: Features,
    { rules, drops, finder }: { rules: Declarations["rules"]; drops: Drops; finder: Finder },
  ) {
    this.#root = root;
    this.#rules = rules;
    this.#unnamed = features.add(async () => new (await import("./unnamed.js")).Unnamed(root, drops, finder));
    this.#pictures = features.add(() => import("../../src/dom/pictures/index.js"));
    root.addController({ hostUpdated: () => this.#wanted().forEach((feature) => feature.get()) });
  }

  get unnamed(): Unnamed | undefined {
    return this.#unnamed.value;
  }

  get pictures(): Pictures | undefined {
    return this.#root.pictures ? this.#pictures.value : undefined;
  }

  /** An image that the author's own code returns needs no setting. */
  readonly encodeImage: EncodeImage = async (image, maxLength) =>
    (await this.#pictures.load()).encodeGiven(image, maxLength);

  /** Settles once those that are on have loaded, or failed to. */
  loaded(): Promise<unknown> {
    return Promise.allSettled(this.#wanted().map((feature) => feature.load()));
  }

  #wanted(): Lazy<unknown>[] {
    const { pointing, pictures } = this.#root;
    return [
      pointing === "any" || [...this.#rules].some(mayLackIds) ? this.#unnamed : [],
      pictures ? this.#pictures : [],
    ].flat();
  }
}
