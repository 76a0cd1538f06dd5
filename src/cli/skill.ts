import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { guideFor } from "../engine/index.js";
import { print } from "./terminal.js";

/** A skill's folder has its name. */
const SKILL_NAME = "apc";

function skillFor(appName: string): string {
  const description = `Use when the person says "this", "here" or "that one" about something in ${appName}, and a get_current_view tool is connected.`;
  // A JSON string is a YAML string too, whatever the name holds.
  return `---\nname: ${SKILL_NAME}\ndescription: ${JSON.stringify(description)}\n---\n\n${guideFor(appName)}`;
}

export async function skill({ name = "a web app", to }: { name?: string; to?: string }): Promise<void> {
  const text = skillFor(name);
  if (to === undefined) return print(text.trimEnd());
  const file = join(to, SKILL_NAME, "SKILL.md");
  await mkdir(join(to, SKILL_NAME), { recursive: true });
  await writeFile(file, text, { flag: "wx" }).catch((error: NodeJS.ErrnoException) => {
    throw error.code === "EEXIST"
      ? new Error(`${file} exists. Remove it first to have it written afresh.`)
      : error;
  });
  print(`Wrote ${file}.`);
}
