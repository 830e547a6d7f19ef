// Helpers for the system tests, which run on the latest Node.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import process from "node:process";
import { promisify } from "node:util";
import { build } from "esbuild";
import { DENO } from "../../scripts/tools.js";
import { root } from "../support/local.js";

export const denoRun = (...args) => [DENO, ["run", "--config", join(root, "deno.json"), ...args]];

/** The program's standard output. It throws, with all output, if the program fails. */
export async function run(program, args, options) {
  const env = { ...process.env, NO_COLOR: "1", NODE_TEST_CONTEXT: undefined, ...options?.env };
  try {
    return (await promisify(execFile)(program, args, { maxBuffer: 2 ** 26, ...options, env })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

/** Runs a server for the length of `use`, which gets the match of `ready` in its output. */
export async function withProcess([program, args], ready, use) {
  const child = spawn(program, args, { env: { ...process.env, NO_COLOR: "1" } });
  try {
    const match = await new Promise((resolve, reject) => {
      let output = "";
      const onData = (chunk) => ready.test(output += chunk) && resolve(ready.exec(output));
      child.stdout.on("data", onData);
      child.stderr.on("data", onData);
      child.on("error", reject).on("exit", () => reject(new Error(output)));
    });
    return await use(match, child);
  } finally {
    if (child.kill()) await once(child, "exit");
  }
}

/** Bundles a worker into `outdir`, as docs/runtimes.md describes. */
export function bundle(entry, outdir, options) {
  return build({
    entryPoints: { worker: entry },
    outdir,
    bundle: true,
    format: "esm",
    platform: "browser",
    external: ["node:*", "cloudflare:*"],
    loader: { ".wasm": "copy" },
    logLevel: "error",
    ...options,
  });
}
