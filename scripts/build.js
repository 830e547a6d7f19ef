// Builds dist/ for npm. It runs on Node too, as npm calls it when it installs from git.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import { build } from "esbuild";

fs.rmSync("dist", { recursive: true, force: true });
const tsc = createRequire(import.meta.url).resolve("typescript/lib/tsc.js");
execFileSync("node", [tsc, "--project", "scripts/tsconfig.json"], { stdio: "inherit" });
fs.cpSync("wasm/build", "dist/wasm/build", { recursive: true, filter: (path) => !path.endsWith(".ts") });
fs.cpSync("src/runtimes/workerd", "dist/src/runtimes/workerd", {
  recursive: true,
  filter: (path) => !/(?<!\.d)\.ts$/.test(path),
});
const zod = "dist/src/base/zod.js";
const banner = { js: `/*! zod\n${fs.readFileSync("node_modules/zod/LICENSE")}*/` };
await build({ entryPoints: [zod], outfile: zod, allowOverwrite: true, bundle: true, format: "esm", banner });
fs.chmodSync("dist/src/cli/main.js", 0o755);
