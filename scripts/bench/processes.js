import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { BUN, DENO, NODE, NODE_20 } from "../tools.js";

export const RUNTIMES = { Deno: [DENO, "run", "-A"], "Node 26": [NODE], "Node 20": [NODE_20], Bun: [BUN] };

/** Runs a script of this folder on a runtime, and parses what it prints. */
export function ask(runtime, script, ...args) {
  const [program, ...flags] = RUNTIMES[runtime];
  const options = { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] };
  return JSON.parse(execFileSync(program, [...flags, join(import.meta.dirname, script), ...args], options));
}
