import { homedir } from "node:os";
import process from "node:process";
import { setImmediate } from "node:timers";
import type { ReadToolOptions } from "../../tool/options.ts";
import { buildTool, type ReadTool } from "../../tool/tool.ts";
import { wasm } from "./assets.ts";
import { diskFiles } from "./disk.ts";
import { workerPool } from "./pool.ts";
import { granted, isDeno } from "./sandbox.ts";

function env(variable: string): string | undefined {
  return granted({ name: "env", variable }) ? process.env[variable] : undefined;
}

/** A process may have lost its working directory, and a user may have no home. */
function ifAny(find: () => string | undefined): string | undefined {
  try {
    return find();
  } catch {
    return undefined;
  }
}

/**
 * Creates a Read tool for the local disk. Pictures and PDFs are handled on worker threads.
 *
 * @example
 * ```ts
 * import { createReadTool } from "@theus/read/deno";
 *
 * const tool = createReadTool({ permissions: { allow: [Deno.cwd()], deny: [".env"] } });
 * const { content } = await tool.call({ file_path: `${Deno.cwd()}/README.md`, limit: 5 });
 * console.log(content);
 * ```
 */
export function createReadTool(options: ReadToolOptions = {}): ReadTool {
  return buildTool(
    {
      ...options,
      cwd: options.cwd ?? ifAny(() => process.cwd()),
      home: options.home ?? ifAny(() => isDeno ? env("HOME") ?? env("USERPROFILE") : homedir()),
      fileSystem: options.fileSystem ?? diskFiles,
      wasm: options.wasm ?? wasm,
    },
    { env, pause: () => new Promise((resolve) => setImmediate(resolve)) },
    workerPool,
  );
}
