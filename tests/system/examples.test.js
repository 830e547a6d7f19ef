// The runnable examples, and the types that their authors meet.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { installed, NODE_20 } from "../../scripts/tools.js";
import { staticServer } from "../support/http_files.js";
import { assertQuadrants, png, quadrants } from "../support/images.js";
import { diskTest, root, withServer } from "../support/local.js";
import { pdf, QUADRANTS } from "../support/pdf.js";
import { textOf } from "../support/suite.js";
import { denoRun, run, withProcess } from "./tools.js";

/** Makes `dir` a project that has this package and the named ones installed. */
function installIn({ dir, file }, ...names) {
  file("package.json", '{ "type": "module" }');
  for (
    const [name, target] of [
      ["@theus/read", root],
      ...names.map((name) => [name, installed(name)]),
    ]
  ) {
    fs.mkdirSync(join(dir, "node_modules", name, ".."), { recursive: true });
    fs.symlinkSync(target, join(dir, "node_modules", name));
  }
}

/** Runs the agent with a model that makes one call a turn, and returns each answer's text. A step may be a function. */
async function agentRun(world, steps) {
  installIn(world, "@anthropic-ai/sdk");
  fs.cpSync(join(root, "examples/agent"), world.dir, { recursive: true });
  let messages;
  async function model(request, response) {
    ({ messages } = await json(request));
    while (typeof steps[0] === "function") steps.shift()();
    const content = steps.splice(0, 1).map(([name, input]) => ({
      type: "tool_use",
      id: "id",
      name,
      input,
    }));
    response.writeHead(200, { "content-type": "application/json" }).end(
      JSON.stringify({ content }),
    );
  }
  await withServer(model, (url) => {
    const env = {
      MODEL: "test",
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: "test",
      ANTHROPIC_AUTH_TOKEN: undefined,
    };
    return run(NODE_20, ["main.js", "Edit."], { cwd: world.dir, env });
  });
  return messages.slice(1).filter(({ role }) => role === "user").map((
    { content },
  ) => textOf(content[0].content));
}

const READ = ["Read", { file_path: "notes.txt" }];
const edit = (
  old_text,
  new_text,
) => ["Edit", { file_path: "notes.txt", old_text, new_text }];

diskTest(
  "the agent's edits keep CRLF and the byte order mark",
  async (world) => {
    const path = world.file("notes.txt", "\ufeffone\r\ntwo\r\nthré");
    const answers = await agentRun(world, [
      READ,
      edit("one\ntwo", "1\n2\n$&"),
      edit("thré", "três"),
    ]);
    assert.deepEqual(answers.slice(1), ["Done.", "Done."]);
    assert.equal(fs.readFileSync(path, "utf8"), "\ufeff1\r\n2\r\n$&\r\ntrês");
  },
);

diskTest(
  "the agent does not edit a file that it has not read",
  async (world) => {
    world.file("notes.txt", "one");
    assert.match(
      (await agentRun(world, [edit("one", "1")]))[0],
      /Read the file first/,
    );
  },
);

diskTest(
  "the agent does not edit a file that has changed, until it reads it again",
  async (world) => {
    const path = world.file("notes.txt", "one two");
    const meddle = () => world.file("notes.txt", "one TWO");
    const answers = await agentRun(world, [
      READ,
      meddle,
      edit("one", "stale"),
      READ,
      edit("one", "1"),
    ]);
    assert.match(answers[1], /has changed/);
    assert.equal(fs.readFileSync(path, "utf8"), "1 TWO");
  },
);

diskTest(
  "the agent edits a file that was only touched, once it has read it again",
  async (world) => {
    const path = world.file("notes.txt", "one");
    const touch = () => fs.utimesSync(path, 1e9, 1e9);
    assert.equal(
      (await agentRun(world, [READ, touch, READ, edit("one", "1")]))[2],
      "Done.",
    );
  },
);

diskTest("the agent edits a file that it has read and then searched", async (world) => {
  world.file("notes.txt", "one");
  const find = ["Read", { file_path: "notes.txt", find: "one" }];
  assert.equal((await agentRun(world, [READ, find, edit("one", "1")]))[2], "Done.");
});

diskTest(
  "the recipe for Deno-based edges reads pictures and PDFs with no workers",
  ({ file }) => {
    const { handler, write } = staticServer();
    write("/a.png", png(quadrants(2100, 90)));
    write("/a.pdf", pdf([QUADRANTS]));
    return withServer(handler, (files) => {
      const script = file(
        "main.mjs",
        `import threads from "node:worker_threads";
      globalThis.Worker = threads.Worker = undefined;
      Object.entries({ FILES_URL: "${files}/base", HOST: "127.0.0.1", PORT: "0" }).forEach((pair) => Deno.env.set(...pair));
      await import("${pathToFileURL(join(root, "examples/deno_edge/main.js"))}");`,
      );
      return withProcess(
        denoRun("--allow-read", "--allow-env", "--allow-net=127.0.0.1", script),
        /http:\S+\//,
        async ([url]) => {
          for (
            const input of [{ file_path: "/a.png" }, { file_path: "/a.pdf", pages: "1" }]
          ) {
            const response = await fetch(`${url}?conversation=c`, {
              method: "POST",
              body: JSON.stringify(input),
            });
            const { content } = await response.json();
            assertQuadrants(
              content.find(({ type }) => type === "image") ??
                assert.fail(textOf(content)),
            );
          }
        },
      );
    });
  },
);

diskTest(
  "the types of every entry compile without the DOM library",
  async (world) => {
    installIn(world);
    const { exports } = JSON.parse(fs.readFileSync(join(root, "package.json")));
    const imports = Object.keys(exports).map((entry, index) =>
      `export * as e${index} from "@theus/read${entry.slice(1)}";`
    );
    const flags = "--noEmit --strict --module nodenext --target es2022 --lib es2022 --types node"
      .split(" ");
    const args = [
      ...flags,
      "--typeRoots",
      join(root, "node_modules/@types"),
      world.file("main.ts", imports.join("\n")),
    ];
    for (const tsc of [join(root, "node_modules/typescript/bin/tsc"), installed("typescript5/bin/tsc")]) {
      await run(process.execPath, [tsc, ...args], { cwd: world.dir });
    }
  },
);
