import type { ControlRequests } from "../../protocol/control.js";
import { ApcError } from "../../protocol/errors.js";
import type { PageRequest, RequestType, ServerTools } from "../../protocol/messages.js";
import { type AccessFilter, accessFilterOf } from "../access/filter.js";
import { readPacks } from "../access/pack-record.js";
import { deletePack, proposePack, savePack, setPermissions } from "../access/packs.js";
import { permissionsOf, requirePermitted } from "../access/permissions.js";
import { optionsOf } from "../access/scopes.js";
import { ownActivity } from "../activity/entries.js";
import { findUndos, undoEntry } from "../activity/undo.js";
import { createAgent, renameAgent, replaceUnusedSecret, revokeAgent, shareView } from "../agents/agents.js";
import { requireGrant, residentGrant } from "../agents/owner.js";
import { readOwner } from "../agents/owner-record.js";
import { ensureResident } from "../agents/resident.js";
import type { Core } from "../core.js";
import { riskOfTool } from "../gate/policy.js";
import { unlink } from "../pairing/links.js";
import { pin, setNote, unpin } from "../pins/changes.js";

/** What the host of a page's connection knows of it. */
export interface PageIdentity {
  ownerId: string;
  /** Where the page is served. It may report no address elsewhere. */
  origin: string;
  /** The owner's last sign-out when the page proved its login. A later one ends the connection. */
  lastSignOut?: string | null;
  /** The app offers no Direct profile, so the page may add no agent itself. */
  dockOnly?: boolean;
  /** For a page that holds only some of the owner's grants. */
  mayActFor?(grantId: string): boolean;
  /** Rejects once the person has added too many agents lately. */
  countNewAgent?(): Promise<void>;
  /** The address at which an agent uses a secret. */
  mcpUrl(secret: string, grantId: string): string;
}

/** These change nothing in the page's state and may wait on the page itself, so others do not queue behind them. */
export const UNQUEUED: ReadonlySet<RequestType> = new Set<RequestType>([
  "find-undos",
  "undo",
  "read-activity",
  "active-pack",
  "sees",
  "propose-pack",
  "own-activity",
]);

async function activePack(filter: AccessFilter): Promise<ControlRequests["active-pack"][1]> {
  if (!filter.narrowing?.pack) return null;
  const { contents, pageGroups, serverGroups } = await filter.pack();
  return { ...contents, groups: pageGroups, serverGroups: serverGroups.length > 0 };
}

function serverTools({ app, policy, hostsTools }: Core): ServerTools {
  const tools = (app.tools ?? []).map((tool) => ({
    name: tool.name,
    title: tool.title,
    risk: riskOfTool(policy, tool),
  }));
  return { tools, hasUnlisted: hostsTools };
}

export async function answerRequest(
  core: Core,
  { ownerId, origin, mcpUrl, dockOnly, countNewAgent, mayActFor = () => true }: PageIdentity,
  pageId: string,
  request: PageRequest,
): Promise<unknown> {
  const filterFor = async ({ grantId }: { grantId: string }): Promise<AccessFilter> =>
    accessFilterOf(core, ownerId, await readOwner(core, ownerId), grantId);
  const admitAddress = async (): Promise<void> => {
    if (dockOnly) throw new ApcError("dock_only", "This app takes agents only from a dock. Drag one here.");
    await countNewAgent?.();
  };
  switch (request.type) {
    case "create-agent": {
      await admitAddress();
      const { grantId, secret } = await createAgent(core, ownerId, {
        name: request.name,
        scope: request.scope,
        permissions: request.permissions,
      });
      return { grantId, mcpUrl: mcpUrl(secret, grantId) };
    }
    case "renew-address":
      await admitAddress();
      return { mcpUrl: mcpUrl(await replaceUnusedSecret(core, ownerId, request.grantId), request.grantId) };
    case "list-tools":
      return serverTools(core);
    case "resident-agent":
      if (!residentGrant(await readOwner(core, ownerId))) await countNewAgent?.();
      return { grantId: (await ensureResident(core, ownerId, request.name)).id, pageId };
    case "rename-agent":
      return renameAgent(core, ownerId, request.grantId, request.name);
    case "pin":
      return pin(core, ownerId, { pageId, origin }, request);
    case "unpin":
      return unpin(core, ownerId, request.grantId, request.drop);
    case "note-pin":
      return setNote(
        core,
        ownerId,
        request.grantId,
        request.note ? { drop: request.note, pageId } : undefined,
      );
    case "revoke":
      return revokeAgent(core, ownerId, request.grantId);
    case "unlink":
      return unlink(core, ownerId, request.grantId);
    case "share-view":
      return shareView(core, ownerId, request.shared);
    case "set-permissions":
      return setPermissions(core, ownerId, request.grantId, request.change);
    case "list-packs":
      return {
        packs: await readPacks(core, ownerId),
        groups: await optionsOf(core, "groups", ownerId),
        kinds: [...Object.keys(core.app.kinds ?? {}), ...(core.app.groups?.kinds ?? [])],
        groupKind: core.app.groups?.kind,
      };
    case "save-pack":
      return savePack(core, ownerId, request.packId, request.change);
    case "delete-pack":
      return deletePack(core, ownerId, request.packId);
    case "read-activity": {
      const { entries, more } = await core.activity.read(ownerId, request);
      const own = entries.filter(({ grantId }) => mayActFor(grantId));
      return { entries: own, more: more && own.length > 0 };
    }
    case "find-undos":
      return findUndos(core, ownerId, request);
    case "undo":
      return undoEntry(core, ownerId, request.seq, mayActFor, request.here ? pageId : undefined);
    case "active-pack":
      return activePack(await filterFor(request));
    case "sees": {
      const filter = await filterFor(request);
      return Promise.all(request.asked.map(({ target, groups }) => filter.allows(target, groups)));
    }
    case "propose-pack": {
      const owner = await readOwner(core, ownerId);
      requirePermitted({ permissions: permissionsOf(requireGrant(owner, request.grantId).agent) }, "write");
      return proposePack(accessFilterOf(core, ownerId, owner, request.grantId), request.proposal);
    }
    case "own-activity":
      return ownActivity(await filterFor(request), request.limit);
  }
}
