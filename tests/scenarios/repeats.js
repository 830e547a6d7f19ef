import assert from "node:assert/strict";
import { code, notebook } from "../support/notebooks.js";
import { png, quadrants } from "../support/images.js";
import { numbers, scenario } from "../support/suite.js";

const c = { conversation: "c" };

scenario("repeats: the same range is a stub once, with a live cursor", async ({ tool, file }) => {
  const reader = tool();
  const input = { file_path: file("a", numbers(3000)) };
  assert.equal((await reader.read(input, c)).type, "text");
  const stub = await reader.read(input, c);
  assert.deepEqual(Object.keys(stub).sort(), ["cursor", "file", "filePath", "notice", "type"]);
  assert.equal(stub.type, "file_unchanged");
  assert.match(stub.notice, /repeat this call/);
  assert.equal((await reader.read({ ...input, offset: 2001 }, c)).type, "text");
  assert.equal((await reader.read({ file_path: stub.cursor }, c)).startLine, 2001, "a hop is never a stub");
  assert.equal((await reader.read(input, c)).type, "text");
});

scenario("repeats: content comes again whenever the model may lack it", async ({ tool, file }) => {
  const reader = tool();
  const input = { file_path: file("a", "one") };
  const type = async (options) => (await reader.read(input, options)).type;
  await type(c);
  assert.equal(await type({ conversation: "d" }), "text");
  await reader.forget("c");
  assert.equal(await type(c), "text");
  assert.equal(await type({ conversation: "d" }), "file_unchanged");
  file("a", "two");
  assert.equal(await type(c), "text");
  file("a", "two");
  assert.equal(await type(c), "file_unchanged", "content counts, not timestamps");
});

scenario("repeats: notebooks are stubbed, but not images, and not with dedupe off", async ({ tool, file }) => {
  const twice = async (
    reader,
    file_path,
  ) => (await reader.read({ file_path }, c), (await reader.read({ file_path }, c)).type);
  assert.equal(await twice(tool(), file("a.ipynb", notebook([code("1")]))), "file_unchanged");
  assert.equal(await twice(tool(), file("a.png", png(quadrants(8, 8)))), "image");
  assert.equal(await twice(tool({ dedupe: false }), file("a", "x")), "text");
});

scenario("repeats: with no conversation a tool is one, except on the edge", async ({ tool, file, api, edge }) => {
  const store = api.memoryStore();
  const input = { file_path: file("a", "x") };
  const reader = tool({ store });
  await reader.read(input);
  assert.equal((await tool({ store }).read(input)).type, "text");
  assert.equal((await reader.read(input)).type, edge ? "text" : "file_unchanged");
  await reader.read(input);
  await reader.forget();
  assert.equal((await reader.read(input)).type, "text");
});
