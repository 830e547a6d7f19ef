import assert from "node:assert/strict";
import { tar } from "../support/archives.js";
import { assertWithin, catN, fails, linesOf, numbers, scenario, walk } from "../support/suite.js";

scenario("cursors: 9,000 lines are read with every hop on a distinct path", async ({ tool, file }) => {
  const file_path = file("log", numbers(9000));
  const pages = await walk(tool(), { file_path });
  assert.deepEqual(linesOf(pages), numbers(9000).trimEnd().split("\n"));
  assert.equal(new Set([file_path, ...pages.slice(0, -1).map((page) => page.cursor)]).size, 5);
  for (const page of pages.slice(0, -1)) {
    assert.match(page.cursor, /^tool-output:\/\/\/[\w-]{30,}$/);
    assert.ok(page.notice.includes(page.cursor) && !page.notice.includes(file_path) && !page.notice.includes("offset"));
  }
  assert.ok(pages.every((page) => page.filePath === file_path));
  assert.match(pages[1].notice, /lines 2001-4000 of 9000/);
});

scenario("cursors: a hop ignores offset and has its own limit", async ({ tool, file }) => {
  const reader = tool();
  const { cursor } = await reader.read({ file_path: file("a", numbers(20)), limit: 3 });
  assert.equal((await reader.read({ file_path: cursor, offset: 17, limit: 1 })).content, catN(["line 4"], 4));
});

scenario(
  "cursors: a used one names the source and offset, and never reaches the blob reader",
  async ({ tool, file }) => {
    const asked = [];
    const reader = tool({ blobs: { open: (key) => void asked.push(key) } });
    const source = file("a", numbers(9000));
    const [{ cursor }] = await walk(reader, { file_path: source });
    const error = await fails(reader.read({ file_path: cursor }), "stale_cursor", /offset 2001/);
    assert.deepEqual(
      [error.source, error.offset, error.cursor, error.message.includes(source)],
      [source, 2001, undefined, true],
    );
    await fails(reader.read({ file_path: cursor.slice(0, -1) }), "stale_cursor", /with offset/);
    await fails(tool().read({ file_path: cursor }), "stale_cursor", /with offset/);
    assert.deepEqual(asked, []);
    await fails(reader.read({ file_path: "tool-output:///nope" }), "blob_not_found", /^Blob not found for key/);
    await fails(tool().read({ file_path: "tool-output:///nope" }), "blob_not_found", /^Blob not found for key/);
    assert.deepEqual(asked, ["nope"]);
  },
);

scenario("cursors: a used one inside a line gives a fresh one", async ({ tool, file }) => {
  const reader = tool();
  const [first, second] = await walk(reader, { file_path: file("a", numbers(20_000).replaceAll("\n", " ")) });
  const error = await fails(reader.read({ file_path: first.cursor }), "stale_cursor");
  assert.ok(error.message.includes(error.cursor));
  assert.equal((await reader.read({ file_path: error.cursor })).content, second.content);
});

scenario("cursors: the newest 200 used ones are remembered", async ({ tool, file }) => {
  const reader = tool();
  const file_path = file("a", numbers(203));
  const [other] = await walk(reader, { file_path, limit: 200 }, { conversation: "other" });
  const pages = await walk(reader, { file_path, limit: 1 }, { conversation: "c" });
  const replay = (page, conversation) =>
    fails(reader.read({ file_path: page.cursor }, { conversation }), "stale_cursor");
  assert.equal((await replay(pages[1], "c")).offset, undefined);
  assert.equal((await replay(pages[2], "c")).offset, 4);
  assert.equal((await replay(other, "other")).offset, 201);
});

scenario("cursors: of racing reads exactly one wins, and a failed one uses nothing up", async ({ tool, file }) => {
  const reader = tool();
  const { cursor } = await reader.read({ file_path: file("a", numbers(9000)) });
  await fails(reader.read({ file_path: cursor }, { signal: AbortSignal.abort() }), "aborted");
  await fails(reader.read({ file_path: cursor, limit: 0 }), "invalid_input");
  const outcomes = await Promise.allSettled(Array.from({ length: 20 }, () => reader.read({ file_path: cursor })));
  assert.deepEqual(outcomes.flatMap(({ value }) => value?.startLine ?? []), [2001]);
  assert.equal(outcomes.filter(({ reason }) => reason?.code === "stale_cursor" && reason.offset === 2001).length, 19);
});

scenario("cursors: they keep to their conversation, and are authorized afresh", async ({ tool, file, api }) => {
  const store = api.memoryStore();
  const file_path = file("a", numbers(9000));
  const { cursor } = await tool({ store }).read({ file_path }, { conversation: "a" });
  for (const conversation of ["b", undefined]) {
    const error = await fails(tool({ store }).read({ file_path: cursor }, { conversation }), "stale_cursor");
    assert.equal(error.source, undefined);
  }
  const denying = tool({ store, permissions: { deny: [file_path] } });
  await fails(denying.read({ file_path: cursor }, { conversation: "a" }), "permission_denied");
  assert.equal((await tool({ store }).read({ file_path: cursor }, { conversation: "a" })).startLine, 2001);
  await fails(denying.read({ file_path: cursor }, { conversation: "a" }), "permission_denied");

  const open = await tool({ store }).read({ file_path });
  assert.equal((await tool({ store }).read({ file_path: open.cursor })).startLine, 2001);
});

scenario("cursors: a grown file continues, and a changed one says so", async ({ tool, file }) => {
  const reader = tool({ dedupe: false });
  const before = numbers(3000);
  async function hopAfter(content) {
    const { cursor } = await reader.read({ file_path: file("a", before) });
    file("a", content);
    return reader.read({ file_path: cursor });
  }
  const grown = await hopAfter(numbers(3500));
  assert.deepEqual([grown.startLine, grown.numLines, grown.totalLines], [2001, 1500, 3500]);
  for (
    const content of [
      before.replace("line 1\n", "LINE 1\n"),
      before.replace("line 2000", "LINE 2000"),
      `new\n${before}`,
      numbers(2500),
      "",
    ]
  ) {
    assert.equal((await fails(hopAfter(content), "file_changed", /a".*line 2001/)).offset, 2001);
  }
});

scenario("cursors: blobs are paged like files, and a key is never a path", async ({ tool }) => {
  const calls = [];
  const open = (key, { conversation }) => (calls.push([key, conversation]), new Blob([numbers(30_000)]));
  const reader = tool({ blobs: { open }, permissions: { allow: [] } });
  const pages = await walk(reader, { file_path: "tool-output:///bash:1.out" }, { conversation: "c" });
  assert.deepEqual(linesOf(pages), numbers(30_000).trimEnd().split("\n"));
  assert.ok(pages.every((page) => page.filePath === "tool-output:///bash:1.out" && page.totalLines === 30_000));
  for (const key of ["../a", "a/b", "a..b", ".", "", "a\\b", "%2e"]) {
    await fails(reader.read({ file_path: `tool-output:///${key}` }), "blob_not_found");
  }
  assert.deepEqual(new Set(calls.map(String)), new Set(["bash:1.out,c"]));
});

scenario("cursors: with the store down or slow, the page still comes, with an offset", async ({ tool, file, api }) => {
  for (const fail of [() => Promise.reject(new Error("redis://user:secret@host")), () => new Promise(() => {})]) {
    const reader = tool({ store: { get: fail, set: fail, delete: fail }, limits: { storeTimeoutMs: 20 } });
    const page = await reader.read({ file_path: file("a", numbers(9000)) }, { conversation: "c" });
    assert.deepEqual([page.numLines, page.cursor], [2000, undefined]);
    assert.match(page.notice, /with offset 2001\.$/);
    assert.equal((await reader.read({ file_path: file("b", "x") }, { conversation: "c" })).type, "text");

    const cut = await reader.read({ file_path: file("c", "word ".repeat(30_000)) });
    assert.match(cut.notice, /offset 2, which skips the rest of line 1/);
    assertWithin(api.toBlocks(cut), {});
    const { cursor } = await tool().read({ file_path: file("a", numbers(9000)) });
    assert.doesNotMatch((await fails(reader.read({ file_path: cursor }), "io_error")).message, /secret/);
  }
});

scenario("cursors: a record is small, versioned and holds no content", async ({ tool, file, api }) => {
  const inner = api.memoryStore();
  const values = [];
  const store = { ...inner, set: (key, value, options) => (values.push(value), inner.set(key, value, options)) };
  await walk(tool({ store }), { file_path: file("a", "confidential\n".repeat(5000)) }, { conversation: "c" });
  assert.ok(values.length >= 6);
  assert.ok(
    values.every((value) => JSON.parse(value).v === 2 && value.length < 700 && !value.includes("confidential")),
  );
});

scenario(
  "cursors: an edit of the same length that adds a line to the part already read is noticed",
  async ({ tool, file }) => {
    const reader = tool();
    const { cursor } = await reader.read({ file_path: file("a", numbers(9000)) });
    file("a", numbers(9000).replace("line 1000", "line\n1000"));
    await fails(reader.read({ file_path: cursor }), "file_changed");
  },
);

scenario("cursors: a used one names the arguments that lead back to its place", async ({ tool, file }) => {
  const reader = tool();
  const file_path = file("a.tar", tar(["n.txt", numbers(9)]));
  const { cursor } = await reader.read({ file_path, part: "n.txt", view: "raw", limit: 2 });
  await reader.read({ file_path: cursor });
  await fails(reader.read({ file_path: cursor }), "stale_cursor", /with part "n.txt", view "raw", offset 3\.$/);
});
