// Moves what dist/src uses of the inlined packages into dist/vendor and dist/assets.
import fs from "node:fs";
import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";
import { INLINED, isInlined } from "./inlined.js";
import { writeLicences } from "./licences.js";

const IMPORT = /(from |import\(|import )"([^".][^"]*)"(?: \+ "([^"]*)")?/g;
const SCHEMA = "dist/src/base/schema.js";

/** For a package that requires what every runtime has as globals. */
const WEB_STREAMS = {
  name: "web streams",
  resolveId: (id) => id === "stream/web" ? "\0web streams" : null,
  load: (id) => id === "\0web streams" ? "export const { ReadableStream } = globalThis;" : null,
};

const vendorName = (specifier) => specifier.replace(/\W+/g, "_");

/** The path of an asset from a module in `folder`: its copy if it has one, and else its name. */
export function assetFrom(folder, name) {
  return isInlined(name) ? posix.relative(folder, `dist/assets/${name}`) : name;
}

/** An asset's name is an export of its package, or else a path inside it. */
function installedFile(name) {
  return fs.existsSync(`node_modules/${name}`) ? `node_modules/${name}` : fileURLToPath(import.meta.resolve(name));
}

function edit(path, change) {
  fs.writeFileSync(path, change(fs.readFileSync(path, "utf8")));
}

export async function inlinePackages(assets) {
  for (const name of assets.filter(isInlined)) {
    fs.cpSync(installedFile(name), `dist/assets/${name}`, { dereference: true });
  }
  edit(
    "dist/src/manifest.js",
    (source) => source.replace(/^ *"([^"]+)": .*\n/gm, (line, name) => INLINED.includes(name) ? "" : line),
  );
  fs.writeFileSync("dist/src/runtimes/server/file_only.js", "");

  // Of valibot, only what base/schema.ts names is kept. Its types are named only by declarations that no entry exports.
  const input = { schema: SCHEMA };
  const modules = fs.readdirSync("dist/src", { recursive: true }).filter((name) => name.endsWith(".js"));
  for (
    const path of modules.map((name) => `dist/src/${name.replaceAll("\\", "/")}`).filter((path) => path !== SCHEMA)
  ) {
    const folder = posix.dirname(path);
    edit(path, (source) =>
      source.replace(IMPORT, (all, lead, start, rest = "") => {
        const specifier = start + rest;
        if (!isInlined(specifier)) return all;
        if (assets.includes(specifier)) return `${lead}"${assetFrom(folder, specifier)}"`;
        input[vendorName(specifier)] = specifier;
        return `${lead}"${posix.relative(folder, `dist/vendor/${vendorName(specifier)}.js`)}"`;
      }));
  }
  const { output } = await build({
    input,
    platform: "neutral",
    plugins: [WEB_STREAMS],
    external: /^node:/,
    resolve: { conditionNames: ["import", "default"], mainFields: ["module", "main"] },
    output: { dir: "dist/vendor" },
  });
  fs.writeFileSync(SCHEMA, 'export * from "../../vendor/schema.js";\n');
  fs.writeFileSync(SCHEMA.replace(/js$/, "d.ts"), "export type Schema<T> = { output?: T };\n");
  writeLicences("dist/vendor", output, INLINED.map((name) => `node_modules/${name}/`));
}
