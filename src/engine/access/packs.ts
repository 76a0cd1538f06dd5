import {
  MAX_PACK_TARGETS,
  MAX_PACKS,
  type Pack,
  type PackChange,
  type PackProposal,
  type PermissionsChange,
} from "../../protocol/control.js";
import { ApcError } from "../../protocol/errors.js";
import { packProposalSchema } from "../../protocol/message-schemas.js";
import { type Target, targetKey } from "../../protocol/target.js";
import { validate } from "../../protocol/validation.js";
import { cleanName } from "../agents/names.js";
import { readOwner } from "../agents/owner-record.js";
import type { Core } from "../core.js";
import { newId } from "../secrets.js";
import type { AccessFilter } from "./filter.js";
import { editPacks, readPacks } from "./pack-record.js";
import { changePermissions, notePackChanged, toggled } from "./permissions.js";

/** Proposals take no more of the person's room than this. */
const MAX_PROPOSED = 5;
export const MAX_PROPOSED_TARGETS = 100;

const UNKNOWN_PACK = new ApcError("unknown_pack", "You have no such pack. It may have been deleted.");

function edited(pack: Pack, { name, add = [], remove = [], groups, kinds }: PackChange): Pack {
  const targets = new Map<string, Target>([...pack.targets, ...add].map((each) => [targetKey(each), each]));
  for (const target of remove) targets.delete(targetKey(target));
  return {
    id: pack.id,
    name: cleanName(name) ?? pack.name,
    targets: [...targets.values()],
    groups: toggled(pack.groups, groups),
    kinds: toggled(pack.kinds, kinds),
    proposed: false,
  };
}

const emptyPack = (id: string): Pack => ({
  id,
  name: "…",
  targets: [],
  groups: [],
  kinds: [],
  proposed: false,
});

const contentsOf = ({ name, targets, groups, kinds }: Pack): string =>
  JSON.stringify([name, ...[targets.map(targetKey), groups, kinds].map((list) => [...new Set(list)].sort())]);

/** Proposals are not counted, so that a refusal tells an agent nothing of the person's own packs. */
function requireRoom(packs: Pack[]): Pack[] {
  const own = packs.filter(({ proposed }) => !proposed);
  if (own.length > MAX_PACKS)
    throw new ApcError("too_many_packs", `You can have at most ${MAX_PACKS} packs. Delete one first.`);
  if (own.reduce((sum, { targets }) => sum + targets.length, 0) > MAX_PACK_TARGETS)
    throw new ApcError("packs_full", `Your packs can hold ${MAX_PACK_TARGETS} things in all. Remove some.`);
  return packs;
}

export async function savePack(core: Core, ownerId: string, id: string, change: PackChange): Promise<void> {
  await editPacks(core, ownerId, (packs) => {
    if (packs.some((pack) => pack.id === id))
      return requireRoom(packs.map((pack) => (pack.id === id ? edited(pack, change) : pack)));
    if (change.name === undefined) throw UNKNOWN_PACK;
    return requireRoom([...packs, edited(emptyPack(id), change)]);
  });
  // Adding takes nothing away, so the person can fill a pack while its agent works.
  if (change.remove ?? change.groups ?? change.kinds) await notePackChanged(core, ownerId, id);
}

/** Deleting a pack never widens an agent's reach, so one that is active stays. */
export async function deletePack(core: Core, ownerId: string, id: string): Promise<void> {
  const { agents } = await readOwner(core, ownerId);
  if (agents.some(({ permissions }) => permissions?.pack === id))
    throw new ApcError("pack_in_use", "An agent is limited to this pack. Choose another for it first.");
  await editPacks(core, ownerId, (packs) => packs.filter((pack) => pack.id !== id));
}

export async function setPermissions(
  core: Core,
  ownerId: string,
  grantId: string,
  change: PermissionsChange,
): Promise<void> {
  if (change.pack) {
    const pack = (await readPacks(core, ownerId)).find(({ id }) => id === change.pack);
    if (!pack) throw UNKNOWN_PACK;
    if (pack.proposed) await savePack(core, ownerId, pack.id, {});
  }
  await changePermissions(core, ownerId, grantId, change);
}

export async function proposePack(filter: AccessFilter, proposal: PackProposal): Promise<{ id: string }> {
  const { core, ownerId } = filter.viewer;
  const {
    name,
    targets = [],
    groups = [],
    kinds = [],
  } = validate(packProposalSchema, proposal, "invalid_arguments");
  if (targets.length > MAX_PROPOSED_TARGETS)
    throw new ApcError("invalid_arguments", `A proposal holds at most ${MAX_PROPOSED_TARGETS} targets.`);
  await filter.require(targets);
  const pack = {
    ...edited({ ...emptyPack(newId("pack")), groups, kinds }, { name, add: targets }),
    proposed: true,
  };
  let { id } = pack;
  await editPacks(core, ownerId, (packs) => {
    const waiting = packs.filter(({ proposed }) => proposed);
    // An agent repeats a call whose answer it lost, and so does a page.
    id = waiting.find((other) => contentsOf(other) === contentsOf(pack))?.id ?? pack.id;
    if (id !== pack.id) return packs;
    if (waiting.length < MAX_PROPOSED) return [...packs, pack];
    throw new ApcError("too_many_proposals", "Ask the person to look at the packs proposed so far.");
  });
  return { id };
}
