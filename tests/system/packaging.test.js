// The package as users get it: packed, from git, and by URL.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import process from "node:process";

import { BUN, DENO, installed, NODE_20 } from "../../scripts/tools.js";
import { samples } from "../samples/all.js";
import { jpeg, quadrants } from "../support/images.js";
import { diskTest, root, withServer } from "../support/local.js";
import { numberedPages, pdf } from "../support/pdf.js";
import { checkSnippets } from "./snippets.js";
import { bundle, run } from "./tools.js";

const EXPECTED = `${samples.length} read\n`;

/** A script that reads one file of every format, through the entry `specifier`. */
async function readerScript(file, specifier, name = "app/main.mjs") {
  const reads = [];
  for (const { name, content, input, shows } of samples) {
    reads.push([{ file_path: file(name, await content()), ...input }, shows]);
  }
  reads.push([{ file_path: file("drawn.pdf", pdf(numberedPages(2))), pages: "2" }, "[Page 2 of 2]"]);
  return file(
    name,
    `
    import { createReadTool } from "${specifier}";
    const tool = createReadTool();
    for (const [input, shows] of ${JSON.stringify(reads)}) {
      const text = (await tool.call(input)).content.map((block) => block.text).join("\\n");
      if (!text.includes(shows)) console.log(input.file_path, text);
    }
    console.log("${samples.length} read");`,
  );
}

const sizeOf = (folder) =>
  fs.readdirSync(folder, { recursive: true }).reduce((sum, name) => sum + fs.lstatSync(join(folder, name)).size, 0);

/** Each way to make one file of a program, as the commands that build it and run it. */
const SINGLE_FILES = {
  esbuild: (
    entry,
    out,
  ) => [
    [installed(".bin/esbuild"), [entry, "--bundle", "--platform=node", "--format=esm", `--outfile=${out}`]],
    [NODE_20, [out]],
  ],
  "bun build": (entry, out) => [[BUN, ["build", entry, "--target=bun", `--outfile=${out}`]], [BUN, [out]]],
  "bun build --compile": (entry, out) => [[BUN, ["build", entry, "--compile", `--outfile=${out}`]], [out, []]],
};

async function checkSingleFiles(t, { dir, file }) {
  const photo = file("photo.jpg", jpeg(quadrants(2200, 300)));
  const mistaken = file(
    "app/mistaken.mjs",
    `
    import { createReadTool } from "@theus/read/node";
    console.log("top level");
    export const serve = () => console.log("served");
    console.log((await createReadTool().call({ file_path: ${JSON.stringify(photo)} })).content[0].text);`,
  );
  const program = await readerScript(file, "@theus/read/bundled", "app/single.mjs");
  fs.appendFileSync(program, 'if (!threads) console.log("no worker was started");');
  fs.writeFileSync(program, `let threads = 0; process.on("worker", () => threads++);${fs.readFileSync(program)}`);

  for (const [name, commands] of Object.entries(SINGLE_FILES)) {
    const outputOf = async (entry) => {
      const cwd = fs.mkdtempSync(join(dir, "single"));
      const [build, start] = commands(entry, join(cwd, "program.mjs"));
      await run(...build, { cwd: join(entry, "..") });
      assert.deepEqual(fs.readdirSync(cwd), ["program.mjs"]);
      return run(...start, { cwd });
    };
    await t.test(`${name} makes one file that reads every format`, async () =>
      assert.equal(await outputOf(program), EXPECTED));
    await t.test(`${name} of another entry names the right one, and runs the program once`, async () => {
      assert.match(await outputOf(mistaken), /^top level\n[^\n]*import @theus\/read\/bundled[^\n]*\n$/);
    });
  }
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
    assert.equal(
      await run(program, [...flags, await readerScript(file, `@theus/read/${name}`)], { cwd }),
      EXPECTED,
      name,
    );
  }
  const line = await run(join(cwd, "node_modules/.bin/theus-read"), ["../a.txt", "--tail", "1"], { cwd });
  assert.equal(line, "     3\tthree\n");
  await bundle(file("app/worker.js", fs.readFileSync(join(root, "examples/worker/worker.js"))), join(dir, "out"));
  assert.ok(sizeOf(join(cwd, "node_modules")) <= 80e6, `the install takes ${sizeOf(join(cwd, "node_modules"))} bytes`);
  await checkSingleFiles(t, { dir, file });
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
  assert.equal(await run(NODE_20, [await readerScript(file, "@theus/read/node")], { cwd }), EXPECTED);
});

diskTest("Deno imports the source by URL, as from JSR", ({ file }) => {
  const { imports } = JSON.parse(fs.readFileSync(join(root, "deno.json")));
  // Publishing replaces each bare name in an import with its npm: specifier.
  const unfurl = (source) =>
    source.replace(
      /(from |import[( ])"((?:@[\w.-]+\/)?[\w.-]+)/g,
      (all, lead, name) => imports[name] ? `${lead}"${imports[name]}` : all,
    );
  const handler = ({ url }, response) =>
    response.writeHead(200, { "content-type": "application/typescript" }).end(
      unfurl(fs.readFileSync(join(root, url), "utf8")),
    );
  return withServer(handler, async (url) => {
    const script = await readerScript(file, `${url}/src/runtimes/deno.ts`);
    const cwd = join(script, "..");
    assert.equal(await run(DENO, ["run", "-A", script], { cwd, env: { DENO_DIR: join(cwd, "cache") } }), EXPECTED);
  });
});
