// Builds dist/ for npm. It runs on Node too, as npm calls it when it installs from git.
//
//   src/     a module for each source file, with its types: for the edge, and for any bundler
//   node/    the same code in a few files, which Node, Bun and Deno load several times faster
//   vendor/, assets/   the parts that are used of the packages that are too large to depend on
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { buildForServers } from "./build/servers.js";
import { inlinePackages } from "./build/vendor.js";

fs.rmSync("dist", { recursive: true, force: true });
execFileSync("node", ["node_modules/typescript/bin/tsc", "--project", "scripts/tsconfig.json"], { stdio: "inherit" });
fs.cpSync("wasm/build", "dist/wasm/build", { recursive: true, filter: (path) => !path.endsWith(".ts") });
for (const name of fs.readdirSync("src/runtimes/workerd", { recursive: true })) {
  if (!/\.(d\.ts|js)$/.test(name)) continue;
  const source = fs.readFileSync(`src/runtimes/workerd/${name}`, "utf8");
  fs.writeFileSync(`dist/src/runtimes/workerd/${name}`, source.replace(/(from "\.[^"]+)\.ts"/g, '$1.js"'));
}

const { FORMATS } = await import("../dist/src/formats/all.js");
const assets = [...new Set(FORMATS.flatMap(({ assets = [] }) => assets.filter((name) => name.includes("/"))))];
await inlinePackages(assets);
await buildForServers(assets);

// Only the DOM library declares WebAssembly, and a program for Node may go without it.
for (const name of fs.readdirSync("dist", { recursive: true }).filter((name) => name.endsWith(".d.ts"))) {
  const path = `dist/${name}`;
  fs.writeFileSync(path, fs.readFileSync(path, "utf8").replace(/\bWebAssembly\.[A-Z]\w+/g, "object"));
}
