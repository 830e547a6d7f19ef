import { homedir } from "node:os";
import process from "node:process";
import { setImmediate } from "node:timers";
import { FORMATS } from "../../formats/all.ts";
import type { Engine } from "../../jobs/session.ts";
import type { WasmLoader } from "../../kernels/wasm.ts";
import type { ReadToolOptions } from "../../tool/options.ts";
import { buildTool, type ReadTool } from "../../tool/tool.ts";
import { wasm } from "./assets.ts";
import { diskFiles } from "./disk.ts";
import { workerEngine } from "./engine.ts";
import { ownFile } from "./own_file.ts";
import { fillRandom } from "./random.ts";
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

/** A tool for the local disk, whatever its WebAssembly and its workers come from. */
export function serverTool(options: ReadToolOptions, loader: WasmLoader, engine: Engine): ReadTool {
  // The process's folders mean nothing to a file system with another kind of path.
  const isLocal = Boolean((options.fileSystem ?? diskFiles).windows) === diskFiles.windows;
  const ofProcess = (find: () => string | undefined): string | undefined => isLocal && ifAny(find) || undefined;
  return buildTool(
    {
      ...options,
      cwd: options.cwd ?? ofProcess(() => process.cwd()),
      home: options.home ?? ofProcess(() => isDeno ? env("HOME") ?? env("USERPROFILE") : homedir()),
      fileSystem: options.fileSystem ?? diskFiles,
      wasm: options.wasm ?? loader,
    },
    { formats: FORMATS, engine, env, fillRandom, pause: () => new Promise((resolve) => setImmediate(resolve)) },
  );
}

// A worker starts from a file or a data URL, and this module may have come from neither.
const engine = workerEngine(() => {
  const boot = `import { serve } from ${JSON.stringify(ownFile("worker.ts"))}; serve();`;
  return new URL(`data:text/javascript,${encodeURIComponent(boot)}`);
});

/** Never called. Deno fetches only the modules and packages that some module names. */
export const NAMED_FOR_DENO = (): unknown[] => [import("./worker.ts"), import("./file_only.ts")];

/**
 * Creates a Read tool for the local disk. Heavy work is done on worker threads.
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
  return serverTool(options, wasm, engine);
}
