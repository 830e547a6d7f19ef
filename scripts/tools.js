// The runtimes and tools that tests and benchmarks use, installed apart from the package's own dependencies.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

export const installed = (path) => fileURLToPath(new URL(`../tests/system/node_modules/${path}`, import.meta.url));

export const DENO = globalThis.Deno?.execPath() ?? process.env.DENO ?? "deno";
export const BUN = installed("bun/bin/bun.exe");
export const NODE_20 = installed("node20/bin/node");
export const NODE = installed("node/bin/node");

/** Runs a program with its output shown, and ends this process if it fails. */
export function must(program, args, options) {
  const { status, error } = spawnSync(program, args, { stdio: "inherit", env: { ...process.env, DENO }, ...options });
  if (status === 0) return;
  console.error(`Failed: ${[program, ...args].join(" ")}`, error ?? "");
  process.exit(1);
}

/** Installs a folder's locked packages, unless that very lock file is what was last installed. */
export function install(directory, ...flags) {
  const [lock, stamp] = ["package-lock.json", "node_modules/.installed"].map((name) => join(directory, name));
  if (fs.existsSync(stamp) && fs.readFileSync(stamp).equals(fs.readFileSync(lock))) return;
  must("npm", ["ci", "--loglevel=error", ...flags], { cwd: directory });
  fs.copyFileSync(lock, stamp);
}
