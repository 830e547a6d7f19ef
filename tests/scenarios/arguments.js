import assert from "node:assert/strict";
import { numberedPages, pdf } from "../support/pdf.js";
import { catN, fails, numbers, scenario, tokensIn } from "../support/suite.js";

scenario("arguments: sloppy ones are understood", async ({ tool, file }) => {
  const file_path = file("a.md", numbers(3000));
  const reader = tool({ dedupe: false });
  assert.equal((await reader.read({ file_path, offset: 0, limit: 2000, pages: "" })).startLine, 1);
  assert.equal((await reader.read({ file_path, offset: "2480", limit: null, pages: 3 })).startLine, 2480);
  assert.equal((await reader.read({ file_path, limit: " 5", pages: "not for text" })).numLines, 5);
});

scenario("arguments: a wrong one is named", async ({ api, tool, file }) => {
  const file_path = file("a", "x");
  for (
    const [extra, message] of [
      [{ limit: 0 }, /^limit must/],
      [{ offset: 1.5 }, /^offset must/],
      [{ offset: "ten" }, /^offset must/],
      [{ find: "a\nb" }, /^find must/],
      [{ file_path: "" }, /^file_path must/],
      [{ file_path: "/a\0b" }, /^file_path must/],
    ]
  ) await fails(tool().read({ file_path, ...extra }), "invalid_input", message);
  for (const input of [null, "a", [], undefined]) await fails(tool().read(input), "invalid_input", /object/);
  await fails(
    tool({ cwd: "/project", fileSystem: api.memoryFiles({}) }).read({ file_path: "src/a.ts" }),
    "invalid_input",
    /Use "\/project\/src\/a\.ts"/,
  );
  const region = { x: 0, y: 0, width: 0, height: 1 };
  await fails(tool().read({ file_path, region }), "invalid_input", /^region must/);
});

scenario("arguments: call turns a failure into content", async ({ api, tool }) => {
  const { content, isError } = await tool({ fileSystem: api.memoryFiles({}) }).call({
    file_path: "/no/such/<b>\n\x1b\ud83d",
  });
  assert.equal(isError, true);
  assert.match(content[0].text, /^"\/no\/such\/\\u003cb\\u003e\\u000a\\u001b\ufffd" does not exist/);
  const long = await tool().call({ file_path: `/${"😀".repeat(3000)}` });
  assert.ok(long.content[0].text.isWellFormed() && long.content[0].text.length < 1300);
});

scenario("tool: its schema and description follow its options", ({ tool }) => {
  const plain = tool({ extended: false, limits: { maxLines: 123, maxTokens: 4567 } });
  assert.deepEqual([plain.name, plain.readOnly, plain.concurrencySafe], ["Read", true, true]);
  assert.deepEqual(Object.keys(plain.inputSchema.properties), ["file_path", "offset", "limit", "pages"]);
  assert.deepEqual([plain.inputSchema.required, plain.inputSchema.additionalProperties], [["file_path"], false]);
  assert.match(plain.description, /123 lines.*4567 tokens/);
  assert.equal(plain.description.match(/malicious/g).length, 1);
  assert.doesNotMatch(plain.description, /region/);
  assert.deepEqual(Object.keys(tool().inputSchema.properties).slice(4), [
    "find",
    "tail",
    "view",
    "part",
    "encoding",
    "region",
  ]);
});

scenario("tool: its description and schema take under 900 tokens", ({ tool }) => {
  const { description, inputSchema } = tool();
  assert.ok(tokensIn(description + JSON.stringify(inputSchema)) < 900);
});

scenario("arguments: an unknown field is named first, with the corrected call", async ({ tool }) => {
  const message = /^Unknown argument "path", "start_line"\..*Call again with \{"file_path":"\/a\/b","offset":3\}/;
  await fails(tool().read({ path: "/a/b", start_line: 3 }), "invalid_input", message);
});

scenario("arguments: without extended, only the four basic fields are known", async ({ tool }) => {
  await fails(
    tool({ extended: false }).read({ file_path: "/a", tail: 5 }),
    "invalid_input",
    /"tail".*file_path, offset, limit, pages\./,
  );
});

scenario("arguments: a negative offset means tail", async ({ tool, file }) => {
  assert.equal(
    (await tool().read({ file_path: file("a", numbers(9)), offset: -2 })).content,
    catN(["line 8", "line 9"], 8),
  );
});

scenario("arguments: one that cannot apply is named, bar pages on text", async ({ tool, file }) => {
  const region = { x: 0, y: 0, width: 1, height: 1 };
  const { notice } = await tool().read({ file_path: file("a", "x"), part: "b", region, pages: "1" });
  assert.equal(notice, "part and region were not used: the file is read as text.");
});

scenario("arguments: a cursor says so when it cannot take a new one", async ({ tool, file }) => {
  const reader = tool();
  const { cursor } = await reader.read({ file_path: file("a", numbers(9)), limit: 1 });
  assert.match((await reader.read({ file_path: cursor, find: "3" })).notice, /^find was not used/);
});

scenario("arguments: a cursor names a tail that it does not take, and not pages on text", async ({ tool, file }) => {
  const reader = tool();
  const { cursor } = await reader.read({ file_path: file("a", numbers(9)), limit: 1 });
  assert.match((await reader.read({ file_path: cursor, tail: 2, pages: "1" })).notice, /^tail was not used/);
});

scenario("arguments: a cursor names new pages and a region", async ({ tool, file }) => {
  const reader = tool({ limits: { maxPageBytes: 700 } });
  const { cursor } = await reader.read({ file_path: file("a.pdf", pdf(numberedPages(60))), pages: "1-", view: "text" });
  const { notice } = await reader.read({ file_path: cursor, pages: "60", region: { x: 0, y: 0, width: 1, height: 1 } });
  assert.match(notice, /pages and region were not used/);
});

scenario("arguments: a limit that cuts a tail says which end is kept", async ({ tool, file }) => {
  const { startLine, notice } = await tool().read({ file_path: file("a", numbers(9)), offset: -5, limit: 2 });
  assert.equal(startLine, 8);
  assert.match(notice, /last 2 of the last 5/);
});
