// Derives jsr.json, package.json and src/manifest.ts from deno.json.
import config from "../deno.json" with { type: "json" };
import { emit } from "./generated.ts";

const { name, version, description, license, exports, imports, publish } = config;
const FOR_BUILD = /^(@types\/|(esbuild|typescript)$)/;
const FOR_CHECKOUT = /^(assemblyscript|fast-check|fast-png|iconv-lite|jpeg-js|omggif)$/;

const ranges = Object.entries(imports).map(([name, target]) => [name, target.slice(target.lastIndexOf("@") + 1)]);
const dependencies = Object.fromEntries(ranges.filter(([name]) => !FOR_BUILD.test(name) && !FOR_CHECKOUT.test(name)));
const built = (source: string): string => source.replace(/^\.\/(.*)\.ts$/, "./dist/$1.js");
const json = (value: unknown): string => JSON.stringify(value, null, 2) + "\n";

emit({
  "jsr.json": json({ name, version, license, exports, publish }),
  "package.json": json({
    name,
    version,
    description,
    license,
    type: "module",
    engines: { node: ">=20.19" },
    bin: { "theus-read": built(exports["./cli"]).slice(2) },
    exports: Object.fromEntries(Object.entries(exports).map(([entry, source]) => [entry, built(source)])),
    // The tests run the source where the runtime reads TypeScript, and the build elsewhere.
    imports: {
      "#src/*": { deno: "./src/*.ts", bun: "./src/*.ts", default: "./dist/src/*.js" },
      "#core": { deno: "./mod.ts", bun: "./mod.ts", default: "./dist/mod.js" },
    },
    files: ["dist", "docs", "NOTICES.md", "CHANGELOG.md"],
    scripts: { prepare: "node scripts/build.js" },
    dependencies,
    devDependencies: Object.fromEntries(ranges.filter(([name]) => FOR_BUILD.test(name))),
  }),
  "src/manifest.ts": `// Generated from deno.json by \`deno task manifests\`.
export const VERSION = "${version}";
export const DEPENDENCIES: Record<string, string> = {
${Object.entries(dependencies).map(([name, range]) => `  "${name}": "${range}",\n`).join("")}};
`,
}, "manifests");
