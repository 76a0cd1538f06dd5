import { readFile } from "node:fs/promises";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { parsePolicy, PolicyError } from "../../engine/index.js";
import type { PolicyInit } from "../../protocol/actions.js";
import { ApcError } from "../../protocol/errors.js";

export const POLICY_FILE = "apc.policy.json";
const MAX_POLICY_BYTES = 1024 * 1024;

/** JSON lets the later of two equal keys win in silence, which could lower a risk unseen. */
function repeatedKey({ type, children = [] }: Node): Node | undefined {
  const keys = type === "object" ? children.flatMap((property) => property.children?.[0] ?? []) : [];
  const seen = new Set<unknown>();
  return (
    keys.find(({ value }) => seen.size === seen.add(value).size) ?? children.map(repeatedKey).find(Boolean)
  );
}

function parseText(text: string, refuse: (offset: number, problem: string) => never): PolicyInit {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error || !tree) {
    const cause = error
      ? printParseErrorCode(error.error)
          .replace(/\B[A-Z]/g, " $&")
          .toLowerCase()
      : "it is empty";
    const found = error?.length
      ? ` at ${JSON.stringify(text.slice(error.offset, error.offset + Math.min(error.length, 30)))}`
      : "";
    return refuse(error?.offset ?? 0, `this is not JSON: ${cause}${found}.`);
  }
  const repeated = repeatedKey(tree);
  if (repeated) refuse(repeated.offset, `${JSON.stringify(repeated.value)} is given twice.`);
  const policy = getNodeValue(tree) as PolicyInit;
  try {
    parsePolicy(policy);
  } catch (cause) {
    if (!(cause instanceof PolicyError)) throw cause;
    refuse((findNodeAtLocation(tree, cause.path) ?? tree).offset, cause.problem);
  }
  return policy;
}

/** Takes JSON with comments, trailing commas and a byte-order mark. Throws with the line and the cause. */
export async function readPolicyFile(path: string): Promise<PolicyInit> {
  const bytes = await readFile(path).catch(({ code }: NodeJS.ErrnoException) => {
    throw new ApcError(
      "invalid_policy",
      code === "ENOENT" ? `There is no policy file ${path}.` : `Cannot read ${path} (${code}).`,
    );
  });
  if (bytes.length > MAX_POLICY_BYTES)
    throw new ApcError("invalid_policy", `${path} is over ${MAX_POLICY_BYTES} bytes.`);
  const text = legacyHookDecode(bytes, "utf-8");
  try {
    return parseText(text, (offset, problem) => {
      const line = text.slice(0, offset).split(/\r\n?|\n/).length;
      throw new ApcError("invalid_policy", `${path}, line ${line}: ${problem}`);
    });
  } catch (error) {
    throw error instanceof RangeError
      ? new ApcError("invalid_policy", `${path} nests too deeply to be a policy.`)
      : error;
  }
}
