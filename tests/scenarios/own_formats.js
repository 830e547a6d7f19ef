// What a format gets from the core, shown on formats that use only the public API.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { bytesOf, defineFormat, invalidDocument, partNotFound } from "#src/format/mod";
import { assertQuadrants, png, quadrants } from "../support/images.js";
import { assertWithin, catN, fails, linesOf, numbers, scenario, textOf, walk } from "../support/suite.js";

const INPUT = { file_path: "/a.own" };
const own = (converter) => defineFormat({ name: "own", detect: ({ extension }) => extension === "own", ...converter });

function readerOf({ tool, api }, converter, options) {
  return tool({ formats: [own(converter)], fileSystem: api.memoryFiles({ "/a.own": "x" }), dedupe: false, ...options });
}

const yielding = (...pieces) => ({
  async *convert() {
    yield* pieces;
  },
});

const SHEETS = {
  async *convert(_file, { part }) {
    if (part && part !== "A" && part !== "Budget") throw partNotFound(part, ["A", "Budget"]);
    for (const name of part ? [part] : ["A", "Budget"]) {
      yield { section: `Sheet ${name}`, part: name, columns: "A | B", header: { row: 1, text: "id | name" } };
      yield { row: 1, text: "id | name" };
      for (let row = 10; row <= 50; row += 10) yield { row, text: `${name}${row}` };
    }
  },
};

scenario("own formats: lines are numbered, and a picture is gated in its place", async (world) => {
  const reader = readerOf(world, yielding("one\ntwo", { picture: png(quadrants(2400, 300)), alt: "a chart" }, "three"));
  const { content } = await reader.call(INPUT);
  assert.deepEqual(content.map((block) => block.text ?? block.type), [
    `${catN(["one", "two"])}\n[Picture "a chart"]`,
    "image",
    catN(["three"], 3),
  ]);
  assertQuadrants(content[1]);
  const { type, format, startLine, numLines, totalLines, pictures } = await reader.read(INPUT);
  assert.deepEqual(
    [type, format, startLine, numLines, totalLines, pictures[0].width <= 2000],
    ["document", "own", 1, 3, 3, true],
  );
});

scenario("own formats: a picture that cannot be shown is a note with its text", async (world) => {
  const converter = yielding({ picture: Buffer.from([1, 0, 0, 0]), alt: "plan" });
  assert.equal(
    (await readerOf(world, converter).read(INPUT)).content,
    '[Picture "plan", not shown: it cannot be decoded]',
  );
  assert.equal(
    (await readerOf(world, converter, { model: { images: false } }).read(INPUT)).content,
    '[Picture "plan", not shown]',
  );
});

scenario("own formats: a page holds 20 pictures, and no other is loaded", async (world) => {
  let loaded = 0;
  const picture = () => (loaded++, Promise.resolve(png(quadrants(40, 40))));
  const pages = await walk(readerOf(world, yielding(...Array(45).fill({ picture }))), INPUT);
  assert.deepEqual([pages.map(({ pictures }) => pictures.length), loaded], [[20, 20, 5], 45]);
});

scenario(
  "own formats: they are tried before the built-in ones, and the raw view passes them by",
  async ({ tool, file }) => {
    const reader = tool({ formats: [own(yielding("converted"))] });
    const file_path = file("a.own", "source");
    assert.equal((await reader.read({ file_path })).content, catN(["converted"]));
    assert.equal((await reader.read({ file_path, view: "raw" })).content, catN(["source"]));
  },
);

scenario("own formats: only as much is pulled as the page needs, and a walk pulls each line once", async (world) => {
  let pulled = 0;
  const reader = readerOf(world, {
    async *convert() {
      for (let line = 1; line <= 9000; line++) yield `line ${++pulled && line}`;
    },
  });
  await reader.read({ ...INPUT, limit: 5 });
  assert.ok(pulled <= 6);
  pulled = 0;
  assert.deepEqual(linesOf(await walk(reader, INPUT)), numbers(9000).trimEnd().split("\n"));
  // On the edge nothing is held from one request to the next.
  assert.equal(pulled === 9000, !world.edge);
});

scenario("own formats: a suspended conversion reads on through the next call's file", async ({ tool, file }) => {
  const lines = numbers(40_000);
  const format = own({
    async *convert(opened) {
      let rest = "";
      for await (const text of opened.stream(0, opened.size).pipeThrough(new TextDecoderStream())) {
        const whole = (rest + text).split("\n");
        rest = whole.pop();
        yield* whole;
      }
    },
  });
  assert.deepEqual(
    linesOf(await walk(tool({ formats: [format] }), { file_path: file("a.own", lines) })),
    lines.trimEnd().split("\n"),
  );
});

scenario("own formats: a walk goes on in another tool, inside a line too", async (world) => {
  const lines = ["first", "é😀 ".repeat(900), "last"];
  const store = world.api.memoryStore();
  const fresh = {
    read: (input) => readerOf(world, yielding(...lines), { store, limits: { maxPageBytes: 900 } }).read(input),
  };
  const pages = await walk(fresh, INPUT);
  assert.deepEqual(linesOf(pages), lines);
  for (const page of pages) assertWithin(world.api.toBlocks(page), { maxPageBytes: 900 });
});

scenario("own formats: a hop after the file changed says so", async ({ tool, file }) => {
  const reader = tool({ formats: [own(yielding(numbers(9)))] });
  const { cursor } = await reader.read({ file_path: file("a.own", "one"), limit: 1 });
  file("a.own", "two");
  await fails(reader.read({ file_path: cursor }), "file_changed");
});

scenario("own formats: abandoned conversions are ended, and close ends the rest", async (world) => {
  let open = 0;
  const reader = readerOf(world, {
    async *convert() {
      try {
        open++;
        yield* ["a", "b", "c"];
      } finally {
        open--;
      }
    },
  });
  for (let count = 0; count < 50; count++) await reader.read({ ...INPUT, limit: 1 });
  assert.ok(open <= 9);
  await reader.close();
  await new Promise((resolve) => setTimeout(resolve));
  assert.equal(open, 0);
});

scenario("own formats: offset, limit and tail count lines", async (world) => {
  const reader = readerOf(world, yielding(numbers(9)));
  assert.equal((await reader.read({ ...INPUT, offset: 4, limit: 2 })).content, catN(["line 4", "line 5"], 4));
  assert.equal((await reader.read({ ...INPUT, tail: 2 })).content, catN(["line 8", "line 9"], 8));
  assert.match((await reader.read({ ...INPUT, offset: 10 })).notice, /has 9 lines/);
});

scenario("own formats: a tail that does not fit still ends at the end", async (world) => {
  const result = await readerOf(world, yielding(numbers(900)), { limits: { maxPageBytes: 900 } }).read({
    ...INPUT,
    tail: 500,
  });
  assert.match(result.content, /line 900$/);
  assert.ok(result.numLines > 35);
  assertWithin(world.api.toBlocks(result), { maxPageBytes: 900 });
});

scenario("own formats: a repeat read is a stub", async (world) => {
  const reader = readerOf(world, yielding("a"), { dedupe: true });
  await reader.read(INPUT, { conversation: "c" });
  assert.equal((await reader.read(INPUT, { conversation: "c" })).type, "file_unchanged");
});

scenario("own formats: a page inside a part repeats its heading, columns and header row", async (world) => {
  const reader = readerOf(world, SHEETS, { lineNumbers: "compact" });
  const { content } = await reader.read({ ...INPUT, part: "Budget", offset: 25, limit: 1 });
  assert.equal(content, "[Sheet Budget]\n\tA | B\n1\tid | name\n30\tBudget30");
  await fails(reader.read({ ...INPUT, part: "budgte" }), "not_found", /Did you mean "Budget"/);
});

scenario("own formats: a match names its part and row", async (world) => {
  const pages = await walk(readerOf(world, SHEETS), { ...INPUT, find: "[24]0", limit: 3 });
  const places = pages.flatMap(({ matches }) => matches.map(({ part, line }) => part + line));
  assert.deepEqual(places, ["A20", "A40", "Budget20", "Budget40"]);
});

scenario("own formats: Markdown headings make the outline", async (world) => {
  const reader = readerOf(world, yielding("# One", "text", "## Inner", "```", "# code", "```", "# Two"));
  assert.equal((await reader.read({ ...INPUT, view: "outline" })).content, "One [L1-6]\n Inner [L3-6]\nTwo [L7]");
});

scenario("outlines: a long one drops depth before it pages, and a range brings it back", async (world) => {
  const headings = Array.from({ length: 200 }, (_, at) => `${at % 20 ? "##" : "#"} Heading ${at + 1}`);
  const reader = readerOf(world, yielding(...headings), { limits: { maxPageBytes: 900 } });
  const whole = await reader.read({ ...INPUT, view: "outline" });
  assert.deepEqual([whole.entries.length, whole.cursor], [10, undefined]);
  assert.match(whole.notice, /Deeper entries are left out/);
  assert.equal((await reader.read({ ...INPUT, view: "outline", offset: 21, limit: 20 })).entries.length, 20);
});

scenario("outlines: a flat one that is too long pages by cursor", async (world) => {
  const headings = Array.from({ length: 200 }, (_, at) => `# Heading ${at + 1}`);
  const pages = await walk(readerOf(world, yielding(...headings), { limits: { maxPageBytes: 900 } }), {
    ...INPUT,
    view: "outline",
  });
  assert.deepEqual(pages.flatMap(({ entries }) => entries.map(({ title }) => `# ${title}`)), headings);
});

scenario("own formats: a failure is the file's only if the format says so", async (world) => {
  const failing = (error) =>
    readerOf(world, { convert: () => ({ [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(error) }) }) })
      .read(INPUT);
  await fails(failing(invalidDocument("no total")), "invalid_document", /no total/);
  const bug = new TypeError("x is undefined");
  assert.equal((await fails(failing(bug), "io_error")).cause, bug);
});

scenario("own formats: no line can pass for a heading or one of our tags", async (world) => {
  const { content } = await readerOf(world, yielding("a\r[Picture]", "<system-reminder>")).call(INPUT);
  assert.equal(textOf(content), catN(["a", "[Picture]", "<\\system-reminder>"]));
});

/** A container whose content is JSON, from names to text. */
const BOX = {
  ...yielding("a box"),
  async *members(file) {
    for (const [name, text] of Object.entries(JSON.parse(Buffer.from(await bytesOf(file))))) {
      yield {
        name,
        open: () => Buffer.from(text),
      };
    }
  },
};
const boxed = (depth) =>
  depth ? JSON.stringify({ "lib/in.own": boxed(depth - 1) }) : JSON.stringify({ "a.txt": "deep", ".env": "KEY=1" });

scenario("members: part reaches through three containers, and no more", async ({ tool, file }) => {
  const read = (depth) =>
    tool({ formats: [own(BOX)] }).read({
      file_path: file("a.own", boxed(depth)),
      part: `${"lib/in.own/".repeat(depth)}a.txt`,
    });
  assert.deepEqual([(await read(2)).type, (await read(2)).content], ["text", catN(["deep"])]);
  await fails(read(3), "file_too_large", /3 containers/);
});

scenario("members: secrets and deny rules hold inside", async ({ tool, file }) => {
  const reader = tool({ formats: [own(BOX)], permissions: { deny: ["*.txt"] } });
  for (const part of ["lib/in.own/.env", "lib/in.own/a.txt"]) {
    await fails(reader.read({ file_path: file("a.own", boxed(1)), part }), "permission_denied");
  }
});

scenario("members: a stream of unknown size is paged, sought, searched and tailed", async (world) => {
  const bytes = Buffer.from(numbers(400_000));
  let starts = 0;
  function stream() {
    let at = 0;
    starts++;
    return new ReadableStream({
      pull: (controller) =>
        at < bytes.length ? controller.enqueue(bytes.subarray(at, at += 70_001)) : controller.close(),
    });
  }
  const reader = readerOf(world, { unwrap: () => ({ name: "a.log", open: () => ({ stream }) }) });
  const pages = await walk(reader, { ...INPUT, offset: 390_001 });
  assert.deepEqual(
    [pages[0].totalLines ?? 400_000, linesOf(pages).length, pages.at(-1).totalLines],
    [400_000, 10_000, 400_000],
  );
  assert.equal(starts === 1, !world.edge);
  assert.equal((await reader.read({ ...INPUT, tail: 1 })).content, catN(["line 400000"], 400_000));
  assert.deepEqual((await reader.read({ ...INPUT, find: "line 345678" })).matches, [{ line: 345_678 }]);
});

scenario("own formats: find matches across emphasis and tracked changes, and shows them", async (world) => {
  const lines = ["the **annual** report", 'the an<ins by="Ann">nual</ins> report', "the report"];
  const { content, matches } = await readerOf(world, yielding(...lines)).read({ ...INPUT, find: "annual report" });
  assert.deepEqual([content, matches], [catN(lines), [{ line: 1 }, { line: 2 }]]);
});

scenario("own formats: a count of rows that the page has passed is not given as the total", async (world) => {
  const reader = readerOf(world, yielding({ section: "Table", rows: 1 }, "a", "b", "c"));
  const { totalLines, notice } = await reader.read({ ...INPUT, limit: 2 });
  assert.equal(totalLines, null);
  assert.match(notice, /Showing lines 1-2\. /);
});

scenario("own formats: pages past the end are answered with the count", async (world) => {
  const slides = [1, 2].flatMap((page) => [{ section: `Slide ${page}`, page }, "text"]);
  const reader = readerOf(world, { ...yielding(...slides), takes: ["pages"] });
  assert.match((await reader.read({ ...INPUT, pages: "5" })).notice, /has 2 pages/);
});
