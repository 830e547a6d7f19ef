// Fails if the core, or anything it loads, imports something that belongs to one runtime.
/** Every runtime has these built in. */
const ALLOWED = [
  "src/base/utf8.ts -> node:buffer",
  "src/files/paths.ts -> node:path",
  "src/formats/image/codecs/png_rows.ts -> node:zlib",
];

interface Module {
  specifier: string;
  dependencies?: { specifier: string; code?: { specifier: string } }[];
}

/** What ties the graph below `entry` to a runtime, as `file -> import`. */
function tiesOf(entry: string): string[] {
  const { stdout } = new Deno.Command(Deno.execPath(), { args: ["info", "--json", entry] }).outputSync();
  const { modules } = JSON.parse(new TextDecoder().decode(stdout)) as { modules: Module[] };
  const root = new URL("..", import.meta.url).href;
  return modules.filter(({ specifier }) => specifier.startsWith(root)).flatMap(({ specifier, dependencies = [] }) => {
    const imports = dependencies.map((dependency) => dependency.code?.specifier ?? dependency.specifier);
    const globals = Deno.readTextFileSync(new URL(specifier)).match(/^[^/*\n]*\b(Deno\.|Bun\.|globalThis)/gm) ?? [];
    const ties = [...imports.filter((name) => /^(node|bun|cloudflare):|\/src\/runtimes\//.test(name)), ...globals];
    return ties.map((tie) => `${specifier.slice(root.length)} -> ${tie}`);
  });
}

const ties = tiesOf("mod.ts");
if (ties.sort().join() !== ALLOWED.join()) {
  throw new Error(`The core is tied to a runtime:\n${ties.join("\n")}`);
}
