import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { assertWithin, catN, chunked, fails, linesOf, numbers, scenario, textOf, walk } from "../support/suite.js";

scenario("text: prints what cat -n prints", async ({ tool, file }) => {
  const file_path = file("a.txt", "one\n\n\ttabbed  \nlone\rreturn\n");
  const { file: stamp, ...result } = await tool({ extended: false }).read({ file_path });
  assert.deepEqual([stamp.realPath, stamp.size], [file_path, 27]);
  assert.deepEqual(result, {
    type: "text",
    filePath: file_path,
    content: "     1\tone\n     2\t\n     3\t\ttabbed  \n     4\tlone\rreturn",
    startLine: 1,
    numLines: 4,
    totalLines: 4,
    encoding: "utf-8",
    lineEnding: "lf",
    bom: false,
    finalNewline: true,
  });
});

scenario("text: counts lines and reports their endings", async ({ tool, file }) => {
  for (
    const [content, totalLines, lineEnding] of [
      ["a", 1, "none"],
      ["a\n", 1, "lf"],
      ["\n", 1, "lf"],
      [numbers(10), 10, "lf"],
      ["\ta\r\n\tb\r\n", 2, "crlf"],
      ["a\r\nb\nc", 3, "mixed"],
    ]
  ) {
    const result = await tool().read({ file_path: file("a.txt", content) });
    assert.deepEqual([result.totalLines, result.numLines, result.lineEnding], [totalLines, totalLines, lineEnding]);
    assert.equal(result.content, catN(content.replace(/\r?\n$/, "").split(/\r?\n/)));
  }
});

scenario("text: an empty file and an offset past the end give notices", async ({ tool, file }) => {
  for (const [name, content] of [["a.txt", ""], ["b.png", ""], ["c.ipynb", ""], ["d.txt", "\ufeff"]]) {
    const result = await tool().read({ file_path: file(name, content) });
    assert.deepEqual([result.type, result.numLines, result.totalLines], ["text", 0, 0]);
    assert.match(result.notice, /^<system-reminder>.*empty.*<\/system-reminder>$/);
  }
  for (const offset of [11, 12, Number.MAX_SAFE_INTEGER]) {
    const { content } = await tool().call({ file_path: file("a.txt", numbers(10)), offset });
    assert.match(textOf(content), /^<system-reminder>The file has 10 lines.*<\/system-reminder>$/);
  }
});

scenario("text: offset and limit pick lines, and the gutter widens", async ({ tool, file }) => {
  const result = await tool().read({ file_path: file("a.txt", numbers(12_000)), offset: 11_098, limit: 30 });
  assert.equal(result.content, catN(Array.from({ length: 30 }, (_, i) => `line ${11_098 + i}`), 11_098));
  assert.deepEqual([result.totalLines, Boolean(result.cursor)], [12_000, true]);

  const wide = await tool().read({ file_path: file("b.txt", "x\n".repeat(1_000_001)), offset: 999_999 });
  assert.equal(wide.content, "999999\tx\n1000000\tx\n1000001\tx");
});

scenario("text: every line is found at the edges of scanned blocks", async ({ tool, file }) => {
  const rows = Array.from({ length: 40_000 }, (_, index) => String(index + 1).padEnd(31));
  for (const encoding of ["utf8", "utf16le"]) {
    const file_path = file("a.txt", Buffer.from(`${encoding === "utf8" ? "" : "\ufeff"}${rows.join("\n")}`, encoding));
    const reader = tool({ dedupe: false });
    for (const offset of [40_000, 8192, 8193, 8194, 4096, 4097, 16_385, 2, 39_999]) {
      const { content, totalLines } = await reader.read({ file_path, offset, limit: 1 });
      assert.deepEqual([content, totalLines], [catN([rows[offset - 1]], offset), 40_000]);
    }
  }
});

scenario("text: a page ends at the first cap, and the cursor always advances", async ({ tool, file, api }) => {
  const short = await walk(tool(), { file_path: file("seq", numbers(20_010)) });
  assert.deepEqual(short.map((page) => page.numLines), [...Array(10).fill(2000), 10]);

  const rows = Array.from({ length: 3000 }, (_, index) => `${index} `.padEnd(55, "word "));
  const pages = await walk(tool(), { file_path: file("big", rows.join("\n")), offset: 1, limit: 10_000 });
  assert.deepEqual(linesOf(pages), rows);
  assert.equal(pages.length, 4);
  for (const page of pages) assertWithin(api.toBlocks(page), {});
  assert.ok(pages[0].notice.length <= 256);

  const dense = await tool().read({ file_path: file("dense", "1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6\n".repeat(2000)) });
  assertWithin(api.toBlocks(dense), {});
  assert.ok(dense.numLines > 650 && dense.content.length < 40_000, "the token cap ends this page, and not early");
});

scenario("text: limit may exceed the default, and the byte cap follows the token cap", async ({ tool, file }) => {
  const file_path = file("a", "\n".repeat(5000));
  assert.equal((await tool().read({ file_path, limit: 3000 })).numLines, 3000);
  const prose = file("b", `${"information ".repeat(20)}\n`.repeat(2000));
  for (const [maxTokens, bytes] of [[2500, 5120], [100_000, 79_000]]) {
    const { length } = textOf((await tool({ limits: { maxTokens } }).call({ file_path: prose })).content);
    assert.ok(length <= bytes && length > bytes - 300, `${length} of ${bytes}`);
  }
});

scenario("text: one huge line is cut between characters", async ({ tool, file }) => {
  for (const line of ["x".repeat(71_177), "😀".repeat(30_000), "a".repeat(50_000), "汉字".repeat(20_000)]) {
    const pages = await walk(tool(), { file_path: file("a", `${line}\r\nnext`) });
    assert.deepEqual(linesOf(pages), [line, "next"]);
    assert.ok(pages.every((page) => page.content.isWellFormed() && page.totalLines === 2));
  }
});

scenario("text: special tokens are ordinary text", async ({ tool, file }) => {
  const rows = Array(3000).fill("<|endoftext|> <|endofprompt|>");
  assert.deepEqual(linesOf(await walk(tool(), { file_path: file("a", rows.join("\n")) })), rows);
});

scenario("text: chunk edges do not show", async ({ tool, api }) => {
  const files = api.memoryFiles({ "/a": "\ufeffé😀\r\n\r\n汉字\nend" });
  for (const size of [1, 2, 3, 7]) {
    const pages = await walk(tool({ fileSystem: chunked(files, size) }), { file_path: "/a", limit: 1 });
    assert.deepEqual(linesOf(pages), ["é😀", "", "汉字", "end"]);
  }
  const rows = Array.from({ length: 30_000 }, (_, index) => `é${index}😀`);
  const large = chunked(api.memoryFiles({ "/b": rows.join("\r\n") }), 777);
  assert.deepEqual(
    linesOf(await walk(tool({ fileSystem: large }), { file_path: "/b", offset: 20_000 })),
    rows.slice(19_999),
  );
});

scenario("text: bytes decide the format, not the extension", async ({ tool, file }) => {
  const texts = {
    "a.jpeg": "hello",
    "a.ts": "GET()",
    "a.mts": "let a",
    "a.adp": "<a/>",
    "a.pdf": "<html>%PDF-1.4",
    "a.svg": "<html><svg/>",
  };
  for (const [name, text] of Object.entries({ ...texts, "bm.txt": "BMW", "mz.txt": "MZ", "pk.zip": "PK" })) {
    assert.equal((await tool().read({ file_path: file(name, text) })).content, catN([text]));
  }
  await fails(tool().read({ file_path: file("a.txt", "\0\0\0\x18ftypisom\0\0\0\0") }), "unsupported_format", /MP4/);
  await fails(tool().read({ file_path: file("b.txt", Buffer.from([0, 1, 2, 3, 0, 0, 255, 7])) }), "binary_file");
});

scenario("text: overflow error refuses, and names a limit that fits", async ({ tool, file }) => {
  const strict = tool({ overflow: "error" });
  const file_path = file("a", `${"word ".repeat(40)}\n`.repeat(2000));
  await fails(strict.read({ file_path }), "file_too_large", /offset and limit/);
  const { message } = await fails(strict.read({ file_path, offset: 1 }), "too_many_tokens");
  const limit = Number(/limit (\d+)/.exec(message)[1]);
  const result = await strict.read({ file_path, limit });
  assert.ok(result.numLines === limit && result.content.length > 100_000, "the byte cap does not apply");
  await fails(strict.read({ file_path, limit: limit + 2 }), "too_many_tokens");

  const line = "word ".repeat(40_000);
  assert.deepEqual(linesOf(await walk(strict, { file_path: file("b", line) })), [line]);
  const small = tool({ overflow: "error", limits: { maxFileBytes: 10 } });
  assert.equal((await small.read({ file_path: file("c", "0123456789") })).numLines, 1);
  await fails(small.read({ file_path: file("c", "0123456789a") }), "file_too_large");
});

scenario("text: limits with no room are an error, never a broken cap", async ({ tool, file }) => {
  await fails(
    tool({ limits: { maxTokens: 10 } }).read({ file_path: file("a", numbers(99)) }),
    "too_many_tokens",
    /raise/,
  );
});

scenario("text: tail reads the last lines", async ({ tool, file }) => {
  const reader = tool();
  const file_path = file("a", numbers(50_000));
  assert.equal((await reader.read({ file_path, tail: 2 })).content, catN(["line 49999", "line 50000"], 49_999));
  assert.equal((await reader.read({ file_path: file("b", "x\ny"), tail: 9 })).content, catN(["x", "y"]));
  await fails(reader.read({ file_path, tail: 2, offset: 5 }), "invalid_input", /tail and offset/);
});

scenario("text: an aborted read says so", async ({ tool, file }) => {
  await fails(tool().read({ file_path: file("a", "x") }, { signal: AbortSignal.abort() }), "aborted");
  const stop = new AbortController();
  const stuck = tool({ blobs: { open: () => new Promise(() => stop.abort()) } });
  await fails(stuck.read({ file_path: "tool-output:///key" }, { signal: stop.signal }), "aborted");
});

scenario("text: a tail that does not fit loses its earliest lines", async ({ tool, file, api }) => {
  const rows = Array.from({ length: 2000 }, (_, index) => `${index + 1} ${"word ".repeat(30)}`);
  const result = await tool().read({ file_path: file("a", rows.join("\n")), tail: 500 });
  assert.deepEqual(linesOf([result]), rows.slice(result.startLine - 1));
  assert.ok(result.numLines > 300 && !result.cursor);
  assert.match(result.notice, /-2000 of 2000\..*offset 1501/);
  assertWithin(api.toBlocks(result), {});
});

scenario("text: the tail of one huge line is its end", async ({ tool, file }) => {
  const result = await tool().read({ file_path: file("a", `first\n${"é word ".repeat(90_000)}END`), tail: 1 });
  assert.match(result.content, /^ {5}2\t[é word]{30000,}END$/);
  assert.match(result.notice, /the end of line 2/);
});

scenario("text: compact line numbers have no padding", async ({ tool, file }) => {
  const result = await tool({ lineNumbers: "compact" }).read({ file_path: file("a", numbers(10)), offset: 9 });
  assert.equal(result.content, "9\tline 9\n10\tline 10");
});

scenario("text: only the first page of a long file mentions find and the outline", async ({ tool, file }) => {
  const pages = await walk(tool(), { file_path: file("a", numbers(5000)) });
  assert.deepEqual(pages.map(({ notice = "" }) => /find.*outline/.test(notice)), [true, false, false]);
});

scenario("text: the byte order mark and the final line end are reported", async ({ tool, file }) => {
  const pages = await walk(tool(), { file_path: file("a", "\ufeffa\nb"), limit: 1 });
  assert.deepEqual(pages.map(({ bom, finalNewline }) => [bom, finalNewline]), [[true, null], [true, false]]);
});

scenario("text: CRLF and CR line ends are named, and read like line feeds", async ({ tool, file }) => {
  const rows = numbers(9000).trimEnd().split("\n");
  for (const [end, name] of [["\r\n", "CRLF"], ["\r", "CR"]]) {
    const file_path = file("a", rows.join(end));
    const pages = await walk(tool(), { file_path });
    assert.deepEqual(linesOf(pages), rows);
    assert.ok(
      pages.every((page) => page.notice.includes(`Lines end in ${name}.`) && page.lineEnding === name.toLowerCase()),
    );
    assert.equal((await tool().read({ file_path, offset: 8000, limit: 1 })).content, catN(["line 8000"], 8000));
    assert.equal((await tool().read({ file_path, tail: 1 })).content, catN(["line 9000"], 9000));
  }
});

scenario("text: one line feed anywhere means that CR ends no line", async ({ tool, file }) => {
  assert.equal((await tool().read({ file_path: file("a", `${"working\r".repeat(20_000)}done\n`) })).totalLines, 1);
});

scenario("text: characters that cannot be seen are named, with their lines", async ({ tool, file }) => {
  const lines = ["plain", "a\u202eb", "a\u{e0041}", "a\u200bb", "a\u00a0b"];
  const { content, notice } = await tool().read({ file_path: file("a", lines.join("\n")) });
  assert.equal(content, catN(lines));
  assert.match(
    notice,
    /direction controls \(first U\+202E, line 2\), tag.*line 3.*zero-width.*line 4.*no-break.*line 5/,
  );
});

scenario("text: the joiner of an emoji is not called invisible", async ({ tool, file }) => {
  assert.equal((await tool().read({ file_path: file("a", "👩‍👩‍👧 “quoted”") })).notice, undefined);
});
