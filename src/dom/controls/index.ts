// The one model of a control, for reading and for filling. See docs/reading.md.
import { overlaps } from "../rendering/clipping.js";
import type { FlatNode } from "../rendering/flat-tree.js";
import { bareLabel, runsOf } from "../rendering/line.js";
import { joinRuns, keepRuns, type Run } from "../rendering/runs.js";
import { Boundary, boundaryOf } from "../rendering/spacing.js";
import { boxOf, claimFurniture, valueInBox } from "./box.js";
import type { Control, ControlOption, ControlRole } from "./control.js";
import { fieldRole, isChecked, isDisabled, searchFields } from "./fields.js";
import { type Group, groupOf } from "./groups.js";
import { describingRuns, messagesOf } from "./messages.js";
import { nameOf } from "./names.js";
import { secretOf } from "./secrecy.js";
import { Claims, runsAround, wrappersOf } from "./surroundings.js";
import { chosenOf, optionsOf, valueOf } from "./values.js";

export type { Control, ControlOption, ControlRole };

/** In pixels: how far from a control its own messages and copies of its name or value are drawn. */
const REACH = 48;

type States = Omit<Control, "role" | "name" | "value" | "box">;

/** The run is all that its line says. */
const standsAlone = ({ node, text }: Run): boolean =>
  node.closest((at) => boundaryOf(at) > Boundary.none)!.dom.textContent.trim().length <= text.length + 3 ||
  node.tag === "label";

/** The controls of one `FlatTree`. Ask for them in the page's order, since a label goes to the first that finds it. */
export class Controls {
  readonly claims = new Claims();
  #known = new Map<FlatNode, Control>();
  #scope?: FlatNode;

  /** A group that reaches outside `scope` is taken as its single fields. */
  constructor(scope?: FlatNode) {
    this.#scope = scope;
  }

  /** The control that `node` is a field of, if it is one. */
  at(node: FlatNode): Control | undefined {
    const role = fieldRole(node);
    if (role && !this.#known.has(node)) {
      const group = groupOf(node, this.#scope);
      const control = group ? this.#group(group, role) : this.#single(node, role);
      for (const member of group?.members ?? [node]) this.#known.set(member, control);
    }
    return this.#known.get(node);
  }

  /** Every control inside `node`, but for those that are another's furniture. */
  within(node: FlatNode): Control[] {
    const found = new Map<Control, FlatNode>();
    searchFields(node, (field) => void found.set(this.at(field)!, field), Infinity);
    return [...found].flatMap(([control, field]) => (this.claims.hasNode(field) ? [] : control));
  }

  #single(field: FlatNode, role: ControlRole): Control {
    const { claims } = this;
    // The two thumbs of a range share their label.
    const isOtherThumb = (other: FlatNode): boolean =>
      role === "slider" &&
      fieldRole(other) === role &&
      other.rect.top === field.rect.top &&
      field.parent === other.parent;
    const wrappers = wrappersOf(field, isOtherThumb);
    const around = wrappers.at(-1) ?? field;
    const hasBox = /textbox|combobox|spinbutton/.test(role);
    const box = hasBox ? boxOf(field, wrappers) : field;
    const described = describingRuns([field], box, claims);
    const value = valueOf(field, role);
    const name = nameOf({ node: field, wrappers, claims, box }, String(value));

    const nearby = [...(around === field ? [] : runsAround(around)), ...(hasBox ? runsOf(field) : [])].filter(
      ({ node }) => overlaps(node.rect, box.rect, -REACH),
    );
    const isCopy = ({ text }: Run): boolean =>
      bareLabel(text) === name || (text === value && (!hasBox || field.tag === "select"));
    claims.addRuns(nearby.filter((run) => isCopy(run) && (standsAlone(run) || box.contains(run.node))));
    if (hasBox) claimFurniture(box, around, claims);
    for (const list of role === "combobox" ? field.related("aria-controls") : [])
      if (list.role === "listbox" && !list.contains(field)) claims.add(list);
    return {
      role,
      name,
      ...(hasBox ? valueInBox(box, field, value, claims) : { value }),
      ...this.#states([field], described, /progressbar|meter/.test(role) ? [] : nearby),
      // A select may have thousands, and a reading needs none.
      get options() {
        return optionsOf(field);
      },
      secret: hasBox ? secretOf(field, name) : undefined,
      box: box.element,
    };
  }

  #group({ container, members }: Group, role: ControlRole): Control {
    const { claims } = this;
    const [first, second] = members as [FlatNode, FlatNode];
    const isSegments = role === "spinbutton";
    // What describes every member describes the group.
    const isShared = first.attribute("aria-describedby") === second.attribute("aria-describedby");
    const described = describingRuns(isShared ? [container, first] : [container], first, claims);
    const options = isSegments ? undefined : members.map((member) => this.#option(member));
    const wrappers = wrappersOf(container, () => false);
    const around = wrappers.at(-1) ?? container;
    const firstOption = first.closest(({ parent }) => parent === container);
    const name = nameOf({ node: container, wrappers, claims, firstOption });

    let value: Control["value"] = chosenOf(options ?? []);
    if (!options) {
      const runs = keepRuns(runsOf(container), (run) => run.kind === "text" && !claims.has(run));
      claims.addRuns(runs);
      claimFurniture(container, around, claims);
      value = joinRuns(runs);
    } else if (role === "radio") {
      // Stars have no names, or all the same, and every one up to the rating may be checked.
      const isRating = options.every(({ label }) => label === options[0]!.label);
      const count = options.findLastIndex(({ isSelected }) => isSelected) + 1;
      value = isRating ? `${count} of ${options.length}` : (value.at(-1) ?? "");
    }
    const nearby = runsAround(around).filter(({ node }) => overlaps(node.rect, container.rect, -REACH));
    claims.addRuns(nearby.filter((run) => bareLabel(run.text) === name && standsAlone(run)));
    return {
      role: isSegments ? "textbox" : role === "radio" ? "radiogroup" : "group",
      name,
      value,
      options,
      ...this.#states([container, ...members], described, nearby),
      isDisabled: members.every(isDisabled),
      elements: members.map(({ element }) => element),
      secret: isSegments ? secretOf(container, name) : undefined,
      box: container.element,
    };
  }

  #option(field: FlatNode): ControlOption {
    const wrappers = wrappersOf(field, () => false);
    const label = nameOf({ node: field, wrappers, claims: this.claims });
    const runs = wrappers.length > 0 ? runsAround(wrappers.at(-1)!) : [];
    this.claims.addRuns(runs.filter(({ kind, text }) => kind !== "text" || text === label));
    return { label, isSelected: isChecked(field), isDisabled: isDisabled(field), element: field.element };
  }

  #states(fields: FlatNode[], described: Run[], nearby: Run[]): States {
    const has = (state: string): boolean =>
      fields.some((field) => field.is(state) || field.dom.hasAttribute(state));
    return {
      ...messagesOf(
        fields,
        described,
        nearby.filter((run) => !this.claims.has(run)),
        this.claims,
      ),
      isDisabled: fields.every(isDisabled),
      isReadOnly: has("readonly"),
      isRequired: has("required"),
      elements: fields.map(({ element }) => element),
    };
  }
}
