import type Database from "libsql";
import { ApcError } from "../../protocol/errors.js";

export type Connection = Database.Database;

/** libsql is native code, and is not built for every system. */
export async function loadDriver(): Promise<typeof Database> {
  const { platform, arch } = process;
  const { default: driver } = await import("libsql").catch((error: Error) => {
    const cause =
      platform === "win32" && arch === "arm64"
        ? "libsql has no build for Windows on ARM. Install with the x64 build of Node, which Windows runs too, or in WSL"
        : `libsql did not load on ${platform} ${arch} (${error.message.split("\n")[0]}). Install it again on this system, with optional dependencies`;
    throw new ApcError("missing_dependency", `SQLite cannot be used: ${cause}. Or use Redis as the store.`);
  });
  return driver;
}

export const codeOf = (error: unknown): string => String((error as { code?: unknown }).code);

export const isDamage = (error: unknown): boolean => /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error));
