// Builds dist/node from dist/src. All that a text read loads is in one file, and `./bundled` is made here.
import fs from "node:fs";
import { posix, resolve } from "node:path";
import { build } from "rolldown";
import { minifySync } from "rolldown/utils";
import { FOLDER, serverEntry } from "./entries.js";
import { writeLicences } from "./licences.js";
import { assetFrom } from "./vendor.js";

const SERVER = "dist/src/runtimes/server";

/** `start` is the name of the file that loads first, which holds `loadOrRetry`. */
function withRetries({ fileName, code }, start) {
  const changed = code.replace(/\bimport\(("(?!node:)[^"]+")\)/g, "loadOrRetry($1, () => $&)");
  if (fileName === start) return changed + fs.readFileSync("scripts/build/load.js", "utf8");
  return changed === code ? code : changed.replace(/^(#!.*\n)?/, `$&import { loadOrRetry } from "./${start}";\n`);
}

/** With any other character, an engine holds all of a source at two bytes a character. */
const inAscii = (code) => code.replace(/[^ -~\s]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** To import a built-in module as an ES module runs all of its getters, which for `fs` loads every kind of stream. */
function withoutFacades(code) {
  return code.replace(
    /^import (?:([\w$]+),? ?)?(\{[^}]*\})? ?from ("node:[\w/]+");$/gm,
    (_, whole, names, module) =>
      [whole, names?.replaceAll(" as ", ": ")].filter(Boolean).map((target) =>
        `const ${target} = globalThis.process.getBuiltinModule(${module});`
      ).join("\n"),
  ).replace(/\bimport\(("node:[\w/]+")\)/g, "Promise.resolve(globalThis.process.getBuiltinModule($1))");
}

/** The worker with all that it can load, as one CommonJS script in a string. */
async function writeWorkerScript() {
  const entry = `${SERVER}/worker_main.js`;
  fs.writeFileSync(entry, 'import { serve } from "./worker.js";\nserve();\n');
  const { output } = await build({
    input: entry,
    platform: "node",
    // Libraries look here only for files that the worker is sent anyway.
    transform: { define: { "import.meta.url": "globalThis.OWN_URL" } },
    // Only the main thread counts tokens or guesses encodings.
    external: /js_tiktoken|jschardet|common_tokens/,
    logLevel: "silent",
    write: false,
    output: {
      format: "cjs",
      banner: 'globalThis.OWN_URL = require("node:url").pathToFileURL(process.execPath).href;',
      codeSplitting: false,
      minify: true,
    },
  });
  fs.rmSync(entry);
  fs.writeFileSync(`${FOLDER}/worker_script.js`, `export default ${JSON.stringify(output[0].code)};\n`);
  writeLicences(FOLDER, output);
}

function writeBundledEntry(assets) {
  // Each gets a module of its own, because esbuild copies bytes one by one if they are imported dynamically.
  const imports = assets.map((name, index) => {
    const source = `import bytes from "${assetFrom(FOLDER, name)}" with { type: "bytes" };\nexport default bytes;\n`;
    fs.writeFileSync(`${FOLDER}/asset_${index}.js`, source);
    return `  "${name}": () => import("./asset_${index}.js"),\n`;
  });
  fs.writeFileSync(
    serverEntry("./bundled"),
    `import { bundledEntry } from "./bundled_entry.js";
export * from "./node.js";
export const { wasm, createReadTool } = bundledEntry({\n${imports.join("")}}, () => import("./worker_script.js"));
`,
  );
}

/** Packages stay packages. So do the vendor's entries, which both builds share, bar those that every read needs. */
function isExternal(id) {
  const vendored = /vendor[\\/](\w+)\.js$/.exec(id)?.[1];
  return vendored ? !["schema", "lru_cache"].includes(vendored) : !/^(\.|\/|[a-z]:[\\/]|dist\/|\0)/i.test(id);
}

/** The modules that importing `id` loads at once. */
function loadedWith(id, context, found = new Set()) {
  if (!found.has(id)) {
    for (const next of found.add(id) && (context.getModuleInfo(id)?.importedIds ?? [])) {
      loadedWith(next, context, found);
    }
  }
  return found;
}

export async function buildForServers(assets) {
  const input = { worker: `${SERVER}/worker.js`, bundled_entry: `${SERVER}/bundled.js` };
  for (const { node, default: source } of Object.values(JSON.parse(fs.readFileSync("package.json")).exports)) {
    if (node && source) input[posix.basename(node, ".js")] = source;
  }
  let atStart;
  function name(id, context) {
    atStart ??= loadedWith(resolve(input.node), context);
    return atStart.has(id) && id !== resolve(input.node) ? "start" : null;
  }
  const { output } = await build({
    input,
    platform: "node",
    external: isExternal,
    makeAbsoluteExternalsRelative: false,
    preserveEntrySignatures: "allow-extension",
    output: {
      dir: FOLDER,
      paths: (id) => id.replace(/^\..*\/vendor\//, "../../../vendor/"),
      chunkFileNames: "[name]-[hash].js",
      codeSplitting: { groups: [{ name, debugName: "start" }] },
      comments: false,
      minify: { compress: true, mangle: false, codegen: { removeWhitespace: false } },
    },
  });
  const start = output.find(({ name }) => name === "start").fileName;
  for (const chunk of output) {
    const code = withoutFacades(withRetries(chunk, start));
    // Most of a first read is spent parsing this one file.
    const written = chunk.fileName === start ? inAscii(minifySync(start, code, { module: true }).code) : code;
    fs.writeFileSync(`${FOLDER}/${chunk.fileName}`, written);
  }
  await writeWorkerScript();
  writeBundledEntry(assets);
  fs.chmodSync(serverEntry("./cli"), 0o755);
}
