// The package as users get it: packed, from git, and by URL.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import process from "node:process";

import { BUN, DENO, installed, NODE_20 } from "../../scripts/tools.js";
import { animatedGif, jpeg, quadrants } from "../support/images.js";
import { diskTest, root, withServer } from "../support/local.js";
import { numberedPages, pdf } from "../support/pdf.js";
import { numbers } from "../support/suite.js";
import { checkSnippets } from "./snippets.js";
import { bundle, run } from "./tools.js";

const EXPECTED = "text image parts image image\n";

/** A script that reads one file of each kind, through the entry `specifier`. */
function readerScript(file, specifier) {
  const inputs = [
    { file_path: file("a.txt", numbers(9000)) },
    { file_path: file("a.jpg", jpeg(quadrants(2200, 300))) },
    { file_path: file("a.pdf", pdf(numberedPages(2))), pages: "2" },
    { file_path: file("a.gif", animatedGif(9, 9)) },
    {
      file_path: file("a.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><text y="8">a</text></svg>'),
    },
  ];
  return file(
    "app/main.mjs",
    `
    import { createReadTool } from "${specifier}";
    const tool = createReadTool();
    console.log((await Promise.all(${
      JSON.stringify(inputs)
    }.map((input) => tool.read(input)))).map((r) => r.type).join(" "));`,
  );
}

async function installInto(file, what) {
  const cwd = join(file("app/package.json", '{ "private": true, "type": "module" }'), "..");
  await run("npm", ["install", "--loglevel=error", what], { cwd });
  return cwd;
}

diskTest("the tarball is clean, and works on Node 20, Bun, Deno and in a bundle", async ({ t, dir, file }) => {
  await run("npm", ["pack", "--loglevel=error", "--pack-destination", dir], { cwd: root });
  const tarball = join(dir, fs.readdirSync(dir)[0]);
  await run(process.execPath, [installed(".bin/publint"), "run", tarball, "--strict"]);
  await run(process.execPath, [installed(".bin/attw"), tarball, "--profile", "esm-only", "--no-definitely-typed"]);

  const cwd = await installInto(file, tarball);
  for (const [name, program, ...flags] of [["node", NODE_20], ["bun", BUN], ["deno", DENO, "run", "-A"]]) {
    assert.equal(await run(program, [...flags, readerScript(file, `@theus/read/${name}`)], { cwd }), EXPECTED, name);
  }
  const line = await run(join(cwd, "node_modules/.bin/theus-read"), ["../a.txt", "--tail", "1"], { cwd });
  assert.equal(line, "  9000\tline 9000\n");
  await bundle(file("app/worker.js", fs.readFileSync(join(root, "examples/worker/worker.js"))), join(dir, "out"));
  await checkSnippets(t, cwd);
});

diskTest("npm installs it from git", async ({ dir, file }) => {
  const repository = join(dir, "repository");
  const tracked = await run("git", ["ls-files", "--cached", "--others", "--exclude-standard"], { cwd: root });
  for (const path of tracked.trim().split("\n").filter((path) => fs.existsSync(join(root, path)))) {
    file(`repository/${path}`, fs.readFileSync(join(root, path)));
  }
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  for (const args of [["init"], ["add", "."], [...identity, "commit", "-m", "test"]]) {
    await run("git", args, { cwd: repository });
  }
  const cwd = await installInto(file, `git+file://${repository}`);
  assert.equal(await run(NODE_20, [readerScript(file, "@theus/read/node")], { cwd }), EXPECTED);
});

diskTest("Deno imports the source by URL, as from JSR", ({ file }) => {
  const { imports } = JSON.parse(fs.readFileSync(join(root, "deno.json")));
  // Publishing replaces each bare name in an import with its npm: specifier.
  const unfurl = (source) =>
    source.replace(
      /(from |import\()"((?:@[\w-]+\/)?[\w.-]+)/g,
      (all, lead, name) => imports[name] ? `${lead}"${imports[name]}` : all,
    );
  const handler = ({ url }, response) =>
    response.writeHead(200, { "content-type": "application/typescript" }).end(
      unfurl(fs.readFileSync(join(root, url), "utf8")),
    );
  return withServer(handler, async (url) => {
    const script = readerScript(file, `${url}/src/runtimes/deno.ts`);
    const cwd = join(script, "..");
    assert.equal(await run(DENO, ["run", "-A", script], { cwd, env: { DENO_DIR: join(cwd, "cache") } }), EXPECTED);
  });
});
