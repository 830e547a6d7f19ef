// Every check, with its own set-up.
import config from "../deno.json" with { type: "json" };
import { BUN, DENO, install, must, NODE, NODE_20 } from "./tools.js";

function step(title: string, program: string, ...args: string[]): void {
  console.log(`\n== ${title}`);
  must(program, args);
}

const testsIn = (folder: string): string[] =>
  [...Deno.readDirSync(folder)].filter(({ name }) => name.endsWith(".test.js")).map(({ name }) =>
    `./${folder}/${name}`
  );
const nodeTest = ["--test", "--test-reporter=spec", "--test-concurrency=1"];

step("Dependencies", DENO, "install", "--frozen", "--node-modules-dir=auto");
install("tests/system");
// The formatter's output changes between patch releases.
step("Formatting", "npx", "-y", "deno@2.9.11", "fmt", "--check");
step("Lint", DENO, "lint");
step("Manifests", DENO, "task", "manifests", "--check");
step("Chart", DENO, "task", "chart", "--check");
step("Kernels", DENO, "task", "wasm", "--check");
step("Types", DENO, "check", "--quiet", "mod.ts", "src");
step("Layers", DENO, "run", "-A", "scripts/check_imports.ts");
step("Doc comments", DENO, "doc", "--lint", ...Object.values(config.exports));
step("Examples in doc comments", DENO, "test", "-A", "--doc", "mod.ts", "src");
// Later releases of Deno leave this to a program that they download, at a version that no lock file holds.
step("JSR package", "npx", "-y", "deno@2.9.9", "publish", "--dry-run", "--allow-dirty", "--quiet");
step("Build", DENO, "task", "build");
step("Tests on Deno", DENO, "test", "-A", "--no-check", ...testsIn("tests/local"));
step("Tests on Bun", BUN, "test", ...testsIn("tests/local"));
step("Tests on Node 26", NODE, ...nodeTest, ...testsIn("tests/local"));
step("Tests on Node 20", NODE_20, ...nodeTest, ...testsIn("tests/local"));
step("System tests, workerd among them", NODE, ...nodeTest, ...testsIn("tests/system"));
