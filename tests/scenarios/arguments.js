import assert from "node:assert/strict";
import { fails, numbers, scenario } from "../support/suite.js";

scenario("arguments: sloppy ones are understood", async ({ tool, file }) => {
  const file_path = file("a.md", numbers(3000));
  const reader = tool({ dedupe: false });
  assert.equal((await reader.read({ file_path, offset: 0, limit: 2000, pages: "" })).startLine, 1);
  assert.equal((await reader.read({ file_path, offset: "2480", limit: null, pages: 3 })).startLine, 2480);
  assert.equal((await reader.read({ file_path, limit: " 5", pages: "not for text" })).numLines, 5);
});

scenario("arguments: a wrong one is named", async ({ tool, file }) => {
  const file_path = file("a", "x");
  for (
    const [extra, message] of [
      [{ limit: 0 }, /^limit must/],
      [{ offset: -1 }, /^offset must/],
      [{ offset: 1.5 }, /^offset must/],
      [{ offset: "ten" }, /^offset must/],
      [{ tail: 5 }, /"tail".*file_path, offset, limit, pages\./],
      [{ file_path: "" }, /^file_path must/],
      [{ file_path: "/a\0b" }, /^file_path must/],
    ]
  ) await fails(tool().read({ file_path, ...extra }), "invalid_input", message);
  for (const input of [null, "a", [], undefined]) await fails(tool().read(input), "invalid_input", /object/);
  await fails(
    tool({ cwd: "/project" }).read({ file_path: "src/a.ts" }),
    "invalid_input",
    /Use "\/project\/src\/a\.ts"/,
  );
  const region = { x: 0, y: 0, width: 0, height: 1 };
  await fails(tool({ extended: true }).read({ file_path, region }), "invalid_input", /^region must/);
});

scenario("arguments: call turns a failure into content", async ({ tool }) => {
  const { content, isError } = await tool().call({ file_path: "/no/such/<b>\n\x1b\ud83d" });
  assert.equal(isError, true);
  assert.match(content[0].text, /^"\/no\/such\/\\u003cb\\u003e\\u000a\\u001b\ufffd" does not exist/);
  const long = await tool().call({ file_path: `/${"😀".repeat(3000)}` });
  assert.ok(long.content[0].text.isWellFormed() && long.content[0].text.length < 1300);
});

scenario("tool: its schema and description follow its options", ({ tool }) => {
  const plain = tool({ limits: { maxLines: 123, maxTokens: 4567 } });
  assert.deepEqual([plain.name, plain.readOnly, plain.concurrencySafe], ["Read", true, true]);
  assert.deepEqual(Object.keys(plain.inputSchema.properties), ["file_path", "offset", "limit", "pages"]);
  assert.deepEqual([plain.inputSchema.required, plain.inputSchema.additionalProperties], [["file_path"], false]);
  assert.match(plain.description, /123 lines.*4567 tokens/);
  assert.equal(plain.description.match(/malicious/g).length, 1);
  assert.doesNotMatch(plain.description, /region/);
  assert.deepEqual(Object.keys(tool({ extended: true }).inputSchema.properties).slice(4), [
    "tail",
    "encoding",
    "region",
    "view",
  ]);
});

scenario("tool: a slip in a guard's option is refused", ({ tool }) => {
  assert.throws(() => tool({ permissions: { denied: ["/a"] } }), /permissions\.denied/);
  assert.throws(() => tool({ permissions: { allow: "/a" } }), /permissions\.allow/);
  assert.throws(() => tool({ limits: { maxTokens: 0 } }), /limits\.maxTokens/);
});
