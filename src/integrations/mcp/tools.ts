// The Read tools that the server answers with: one for `--allow`, or one for each set of roots.
import fs from "node:fs";
import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import process from "node:process";
import { LRUCache } from "lru-cache";
import { MAX_TOKENS_VARIABLE } from "../../base/limits.ts";
import { expandHome, pathsFor } from "../../files/paths.ts";
import { createPermit, type Permissions } from "../../files/permissions.ts";
import { literalRule } from "../../files/rule_slips.ts";
import { diskFiles } from "../../runtimes/server/disk.ts";
import { createReadTool } from "../../runtimes/server/tool.ts";
import { memoryStore } from "../../state/memory_store.ts";
import { isLimit } from "../../tool/option_checks.ts";
import type { ReadToolOptions } from "../../tool/options.ts";
import type { ReadTool } from "../../tool/tool.ts";
import { foldersOf } from "./roots.ts";

/**
 * Hosts cut a result from 40,000 characters, or from 25,000 tokens by a count that runs to 1.6 times ours, and refuse
 * one over 1 MB.
 */
export const HOST_LIMITS = { maxPageBytes: 39_000, maxTokens: 15_000, maxMediaBytes: 950_000 };

export interface Tools {
  /** The tool for `--allow`. Without that it reads nothing, and serves only to describe the others. */
  explicit: ReadTool;
  /** The tool for these roots, unless they open nothing. */
  forRoots(roots: unknown[]): Promise<ReadTool | undefined>;
}

export function createTools(options: ReadToolOptions): Tools {
  const { allow, deny, secrets } = options.permissions ?? {};
  const context = { paths: pathsFor(diskFiles.windows), home: homedir() };
  const maxTokens = isLimit(Number(process.env[MAX_TOKENS_VARIABLE])) ? undefined : HOST_LIMITS.maxTokens;
  const common: ReadToolOptions = {
    lineNumbers: "compact",
    ...options,
    limits: { ...HOST_LIMITS, maxTokens, ...options.limits },
    relativePaths: true,
    // Cursors outlive a change of roots, and each hop is checked against the roots of its own call.
    store: memoryStore(),
    // Several agents may share a connection, so one's read must not become another's stub.
    dedupe: false,
    // MCP has no block for a PDF.
    model: { pdf: false },
  };

  /** Relative paths start at the first of `bases`, and a relative deny rule holds under each. */
  function create(allow: readonly string[], [cwd, ...others]: string[]): ReadTool {
    const permits = others.map((cwd) => createPermit({ deny, secrets: "allow" }, diskFiles, { ...context, cwd }));
    const authorize: Permissions["authorize"] = async (path, options) =>
      (await Promise.all(permits.map((permit) => permit.allows(path, options)))).every(Boolean);
    const permissions = { allow, deny, secrets, authorize: deny && permits.length ? authorize : undefined };
    return createReadTool({ ...common, cwd, permissions });
  }

  /** Hosts start a server anywhere, so the first allowed folder is the better base, unless a rule needs the other. */
  function basesOf(allow: readonly string[]): string[] {
    const paths = allow.map((rule) => expandHome(rule, context.home, context.paths)!);
    const folder = paths.every(isAbsolute) &&
      paths.find((path) => fs.existsSync(path) && fs.statSync(path).isDirectory());
    return folder ? [folder, process.cwd()] : [process.cwd()];
  }

  const byRoots = new LRUCache<string, { tool?: ReadTool }>({ max: 16 });
  return {
    explicit: create(allow ?? [], basesOf(allow ?? [])),
    async forRoots(roots) {
      const key = JSON.stringify(roots);
      if (!byRoots.has(key)) {
        const folders = await foldersOf(roots);
        byRoots.set(key, { tool: folders.length ? create(folders.map(literalRule), folders) : undefined });
      }
      return byRoots.get(key)!.tool;
    },
  };
}
