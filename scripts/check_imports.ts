// Fails if an import runs against the layers, or if the core is tied to one runtime.
import { dirname, join, normalize } from "node:path/posix";

/** A folder imports only from those before it. */
const LAYERS = [
  ["base"],
  ["kernels"],
  ["files"],
  ["state"],
  ["jobs"],
  ["pictures"],
  ["paging"],
  ["format"],
  ["formats"],
  ["tool"],
  ["runtimes", "stores"],
  ["integrations"],
  ["cli"],
].flatMap((folders, rank) => folders.map((folder) => [folder, rank] as const));
const RANKS = new Map(LAYERS);
const CORE_RANK = RANKS.get("tool")!;
/** Every runtime has these built in. */
const EVERYWHERE = ["node:buffer", "node:path", "node:zlib"];
/** Outside `formats/`, only these name a format. */
const LISTS = /^src\/runtimes\/(edge|edge_text|workerd\/formats\/\w+)\.ts$/;

function filesIn(folder: string): string[] {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) =>
    isDirectory ? filesIn(join(folder, name)) : name.endsWith(".ts") ? [join(folder, name)] : []
  );
}

const rankOf = (path: string): number | undefined => RANKS.get(/^src\/(\w+)\//.exec(path)?.[1] ?? "");

function faultsOf(path: string): string[] {
  const rank = rankOf(path);
  if (rank === undefined) return dirname(path) === "src" ? [] : [`${path} is in no layer`];
  const code = Deno.readTextFileSync(path).replace(/^\s*(\/\/|\/?\*).*/gm, "");
  const faults = rank <= CORE_RANK
    ? [...code.matchAll(/\b(Deno\.|Bun\.|globalThis)/g)].map(([name]) => `uses ${name}`)
    : [];
  for (const [, specifier] of code.matchAll(/(?:from |import\(|import )"([^"]+)"/g)) {
    const target = specifier.startsWith(".") ? normalize(join(dirname(path), specifier)) : "";
    const isTied = /^(node|bun|cloudflare):/.test(specifier) && !EVERYWHERE.includes(specifier);
    const namesFormat = /^src\/formats\/\w+\//.test(target) && !path.startsWith("src/formats/") && !LISTS.test(path);
    if ((rankOf(target) ?? 0) > rank || (isTied && rank <= CORE_RANK) || namesFormat) {
      faults.push(`imports ${specifier}`);
    }
  }
  return faults.map((fault) => `${path} ${fault}`);
}

const faults = filesIn("src").flatMap(faultsOf);
if (faults.length) throw new Error(`Against the layers:\n${faults.join("\n")}`);
