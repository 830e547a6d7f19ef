import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import fc from "fast-check";
import iconv from "iconv-lite";
import { runs, seed } from "../support/fuzz.js";
import { png, quadrants } from "../support/images.js";
import { assertWithin, catN, chunked, fails, numbers, scenario, walk } from "../support/suite.js";

const linesFound = (pages) => [pages].flat().flatMap(({ matches }) => matches.map(({ line }) => line));
const rows = (first, last) => catN(Array.from({ length: last - first + 1 }, (_, at) => `line ${first + at}`), first);

async function found({ tool, file }, content, find, more) {
  return linesFound(await walk(tool(), { file_path: file("a", content), find, ...more }));
}

scenario("find: a match comes with two lines of context, and near ones share it", async ({ tool, file }) => {
  const result = await tool().read({ file_path: file("a", numbers(99)), find: "line (1|40|43)$" });
  assert.deepEqual([result.type, result.content], ["matches", `${rows(1, 3)}\n--\n${rows(38, 45)}`]);
  assert.deepEqual(
    [result.matches, result.notice],
    [[{ line: 1 }, { line: 40 }, { line: 43 }], "3 matching lines (1, 40, 43)."],
  );
});

scenario("find: case is ignored unless the text has a capital", async (world) => {
  assert.deepEqual(await found(world, "Éte\néte\nÉTE", "éte"), [1, 2, 3]);
  assert.deepEqual(await found(world, "Éte\néte\nÉTE", "Éte"), [1]);
  assert.deepEqual(await found(world, "AB\nab\na b", "a\\S"), [1, 2]);
});

scenario("find: text that is also a pattern is found as both", async (world) => {
  assert.deepEqual(await found(world, "items[0]\nitems0\nitems", "items[0]"), [1, 2]);
});

scenario("find: text that is no pattern is found as text", async (world) => {
  assert.deepEqual(await found(world, "run\nrun(a", "run("), [2]);
});

scenario("find: no match is a result that says so", async ({ tool, file }) => {
  const { content, notice } = await tool().read({ file_path: file("a", "x"), find: "(?<=a)b" });
  assert.equal(content, "");
  assert.match(notice, /^No line matches.*plain text/);
});

scenario("find: 30 matches by default, then a cursor; offset is where to start", async ({ tool, file }) => {
  const pages = await walk(tool(), { file_path: file("a", numbers(100)), find: "line", offset: 21 });
  assert.deepEqual(pages.map(({ matches }) => [matches[0].line, matches.length]), [[21, 30], [51, 30], [81, 20]]);
});

scenario("find: context crosses the edges of scanned blocks", async ({ tool, file }) => {
  const lines = Array.from({ length: 40_000 }, (_, index) => `<${index + 1}>`.padEnd(31, "."));
  const file_path = file("a", lines.join("\n"));
  for (const line of [8191, 8192, 8193, 8194, 16_385, 40_000]) {
    const { content } = await tool().read({ file_path, find: `<${line}>` });
    assert.equal(content, catN(lines.slice(line - 3, line + 2), line - 2));
  }
});

scenario("find: a long line is clipped around its match, wherever that is", async ({ tool, file }) => {
  for (const before of [5000, 1_310_715, 3_000_000]) {
    const file_path = file("a", `first\n${"x ".repeat(before / 2)}needle-7${" y".repeat(900_000)}\nlast\n`);
    for (const find of ["needle-7", "n..dle-\\d"]) {
      const { content, matches } = await tool().read({ file_path, find });
      assert.deepEqual(matches, [{ line: 2 }]);
      assert.match(content, /^ +2\t…[x ]{9,200}needle-7[ y]{9,400}…$/m);
    }
  }
});

scenario("find: anchors match only at the real ends of a huge line", async (world) => {
  const content = `a${"b".repeat(3_000_000)}c\nb`;
  assert.deepEqual(
    [await found(world, content, "^b"), await found(world, content, "b$"), await found(world, content, "c$")],
    [[2], [2], [1]],
  );
});

scenario("find: a pattern that would backtrack for ever does not", async (world) => {
  assert.deepEqual(await found(world, `${"a".repeat(200_000)}!\naaa`, "^(a+)+$"), [2]);
});

scenario("find: it sees a coloured log as a person does", async ({ tool, file }) => {
  const { content } = await tool().read({
    file_path: file("a", "\x1b[31mERROR\x1b[0m: disk full\n"),
    find: "error: disk",
  });
  assert.equal(content, catN(["ERROR: disk full"]));
});

scenario("find: it searches legacy encodings, UTF-16 and lines that end in CR", async (world) => {
  const text = "первая строка текста\nвторая строка текста\nконец\n";
  for (
    const content of [
      iconv.encode(text, "windows-1251"),
      iconv.encode(`\ufeff${text}`, "utf-16be"),
      text.replaceAll("\n", "\r"),
    ]
  ) {
    assert.deepEqual(await found(world, content, "вторая"), [2]);
  }
});

scenario("find: a last line with no line end is decoded together with its neighbours", async (world) => {
  const line = "8999 Opération échouée à Besançon ERROR";
  const text = `${"8998 plain request ok\n".repeat(40)}${line}\n${"8998 plain request ok\n".repeat(40)}${line}`;
  assert.deepEqual(await found(world, iconv.encode(text, "windows-1252"), "échouée"), [41, 82]);
});

scenario("find: on a picture it is an error that names it", async ({ tool, file }) => {
  await fails(tool().read({ file_path: file("a.png", png(quadrants(40, 40))), find: "a" }), "invalid_input", /find/);
});

const WORDS = [
  "ab",
  "Ab",
  "b",
  "c",
  " ",
  ".",
  "é",
  "É",
  "汉",
  "1",
  "12",
  "\n",
  "\n",
  "\r\n",
  "padding ".repeat(9000) + "\n",
];
const PATTERNS = [
  "ab",
  "Ab",
  "é",
  "汉1",
  "b c",
  ".",
  "a.",
  "^ab",
  "c$",
  "b+c",
  "ab?c",
  "ab*1",
  "1|c ",
  "(ab|c)1",
  "[bc]{2}",
  "\\d\\d",
  "b\\.",
  "^$",
  "12{0,1}c",
];

scenario(
  "property: find gives the lines that a plain filter does, at any chunk size and across cursors",
  async ({ tool, api }) => {
    const text = fc.array(fc.constantFrom(...WORDS), { maxLength: 120, size: "max" }).map((words) => words.join(""));
    const property = fc.asyncProperty(
      text,
      fc.constantFrom(...PATTERNS),
      fc.constantFrom(1, 2, 3, 7, 0),
      fc.integer({ min: 1, max: 9 }),
      fc.constantFrom("utf8", "utf16le"),
      async (text, find, size, limit, encoding) => {
        // Tiny chunks of a large file would take long.
        if (size) text = text.replaceAll("padding ", "");
        const files = api.memoryFiles({ "/a": Buffer.from(`\ufeff${text}`, encoding) });
        const reader = tool({ fileSystem: chunked(files, size || 50_001), limits: { maxPageBytes: 2000 } });
        const pages = await walk(reader, { file_path: "/a", find, limit });
        const pattern = new RegExp(find, /[A-Z]/.test(find) ? "" : "i");
        const lines = text ? text.replace(/\r?\n$/, "").split(/\r?\n/) : [];
        assert.deepEqual(linesFound(pages), lines.flatMap((line, at) => pattern.test(line) ? at + 1 : []));
        for (const page of pages) assertWithin(api.toBlocks(page), { maxPageBytes: 2000 });
      },
    );
    await fc.assert(property, { seed, numRuns: runs(120) });
  },
);
