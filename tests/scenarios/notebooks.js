import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { assertQuadrants, noise, png, quadrants, RED } from "../support/images.js";
import { code, display, notebook, plot, stream } from "../support/notebooks.js";
import { assertWithin, catN, fails, numbers, scenario, seeded, textOf, walk } from "../support/suite.js";

const picture = png(quadrants(40, 40));
const SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1" fill="#dc0000"/></svg>';

scenario("notebooks: cells come in order, each picture beside its cell", async ({ tool, file }) => {
  const wrapped = picture.toString("base64").replace(/.{20}/g, "$&\n");
  const file_path = file(
    "a.ipynb",
    notebook([
      {
        cell_type: "markdown",
        id: "m",
        source: ["# Title\n", "text"],
        attachments: { "a.png": { "image/png": wrapped } },
      },
      {
        ...code("draw()", stream(["a\n", "b\n"]), plot(picture), display({ "image/svg+xml": [SVG] })),
        execution_count: 7,
      },
      { cell_type: "raw", source: "raw" },
    ], { kernelspec: { language: "julia" } }),
  );
  const { cells, totalCells, language } = await tool().read({ file_path });
  assert.deepEqual([totalCells, language, cells[0].id, cells[1].executionCount], [3, "julia", "m", 7]);
  assert.deepEqual(cells[2], { index: 3, cellType: "raw", source: "raw", outputs: [], attachments: [] });
  assertQuadrants(cells[0].attachments[0].image);
  assertQuadrants(cells[1].outputs[2].image, [RED, RED, RED, RED]);
  assert.deepEqual((await tool().call({ file_path })).content.map((block) => block.text ?? block.type), [
    '[Cell 1: markdown, id "m"]\n# Title\ntext\n[Attachment "a.png"]',
    "image",
    "[Cell 2: julia code, run 7]\ndraw()\n[Output: stream]\na\nb\n\n[Output: display_data]",
    "image",
    "[Output: display_data]",
    "image",
    "[Cell 3: raw]\nraw",
  ]);
  assert.ok(
    (await tool({ model: { images: false } }).call({ file_path })).content.every(({ type }) => type === "text"),
  );
});

scenario("notebooks: outputs read as a person saw them", async ({ tool, file }) => {
  const outputs = [
    [[stream("\r 10%|#  |"), stream("\r 50%|## |"), stream("\r100%|###|\r\ndone\n")], "100%|###|\ndone\n"],
    [[stream("1/3\b\b\b2/3\b\b\b3/3")], "3/3"],
    [[{ output_type: "error", ename: "E", evalue: "bad", traceback: ["\x1b[0;31mE\x1b[0m", "E: bad"] }], "E\nE: bad"],
    [[{ output_type: "error", ename: "E", evalue: "bad", traceback: [] }], "E: bad"],
    [[display({ "text/html": "<table/>", "text/plain": "   a\n0  1" })], "   a\n0  1"],
    [[display({ "text/markdown": "**b**", "text/plain": "<IPython.core.display.Markdown object>" })], "**b**"],
    [[display({ "application/json": { a: 1 } })], '{"a":1}'],
    [
      [display({ "application/vnd.jupyter.widget-view+json": {}, "text/plain": "Box()" })],
      "(An interactive widget, not shown.)",
    ],
    [[display({ "application/vnd.plotly.v1+json": {} })], "(application/vnd.plotly.v1+json output, not shown.)"],
    [[plot(picture.subarray(0, 60))], "(A picture that is damaged or too large to decode, not shown.)"],
    [[display({ "image/png": "not base64!" })], "(A picture that is damaged or too large to decode, not shown.)"],
  ];
  const { cells } = await tool().read({
    file_path: file("a.ipynb", notebook(outputs.map(([list]) => code("", ...list)))),
  });
  assert.deepEqual(cells.map((cell) => cell.outputs.map(({ text }) => text)), outputs.map(([, text]) => [text]));
});

scenario("notebooks: old layouts, loose schemas and other encodings", async ({ tool, file }) => {
  const old = [
    { cell_type: "heading", level: 2, source: ["Title"] },
    {
      cell_type: "code",
      input: ["a\n", "b"],
      prompt_number: 3,
      outputs: [{ output_type: "pyout", text: ["1"] }, { png: picture.toString("base64") }],
    },
  ];
  const { cells } = await tool().read({
    file_path: file("a.ipynb", JSON.stringify({ nbformat: 3, worksheets: old.map((cell) => ({ cells: [cell] })) })),
  });
  assert.deepEqual(cells.map(({ cellType, source }) => [cellType, source]), [
    ["markdown", "## Title"],
    ["code", "a\nb"],
  ]);
  assert.deepEqual(cells[1].outputs[0], { outputType: "execute_result", text: "1" });
  assertQuadrants(cells[1].outputs[1].image);

  const loose = `\ufeff${
    JSON.stringify({ cells: [{}, null, { cell_type: "code", source: "é\ud83d", outputs: null }] })
  }`;
  for (const encoding of ["utf8", "utf16le"]) {
    const result = await tool().read({ file_path: file("b.ipynb", Buffer.from(loose, encoding)) });
    assert.deepEqual(result.cells.map(({ source }) => source), ["", "", "é\ufffd"]);
  }
});

scenario("notebooks: what is not one comes as text, with the reason", async ({ tool, file }) => {
  for (
    const [content, why] of [
      ['{\n<<<<<<< HEAD\n"a"\n}', /merge conflict/],
      ['{"cells": [', /not valid JSON/],
      ["[1]", /no list of cells/],
    ]
  ) {
    const result = await tool().read({ file_path: file("a.ipynb", content) });
    assert.equal(result.type, "text");
    assert.match(result.notice, why);
  }
  assert.equal((await tool().read({ file_path: file("a.json", notebook([])) })).type, "text");
  assert.equal(
    (await tool({ extended: true }).read({ file_path: file("b.ipynb", notebook([])), view: "text" })).type,
    "text",
  );
});

scenario("notebooks: cells are found whatever their strings hold, and wherever a block ends", async ({ tool, api }) => {
  const sources = ['"}], "cells": [{', "\\", '\\"', "<<<<<<< é😀", "]]}}"];
  const json = JSON.stringify({ metadata: { a: { b: [[1]] } }, cells: sources.map((source) => code(source)) });
  for (let before = 0; before < json.length; before++) {
    const fileSystem = api.memoryFiles({ "/a.ipynb": " ".repeat(256 * 1024 - before) + json });
    const { cells } = await tool({ fileSystem }).read({ file_path: "/a.ipynb" });
    assert.deepEqual(cells.map(({ source }) => source), sources);
  }
});

scenario("notebooks: a cell with a syntax error gets a note, and the walk goes on", async ({ tool, file, api }) => {
  const flawed = notebook([code("a"), code("b"), code("c"), code("d")]).replace('"c"', '"c" oops');
  const pages = await walk(tool(), { file_path: file("a.ipynb", flawed), limit: 1 });
  assert.deepEqual(pages.map(({ cells }) => cells[0].index), [1, 2, 3, 4]);
  assert.match(textOf(api.toBlocks(pages[2])), /^\[Cell 3: raw\] \(.*not valid JSON\.\)\n[^]*"c" oops/);
  assert.equal(pages[3].cells[0].source, "d");
});

async function outputOf({ tool, file }, data) {
  return (await tool().read({ file_path: file("a.ipynb", notebook([code("", display(data))])) })).cells[0].outputs[0];
}

scenario("notebooks: a JSON output is its JSON, whatever the value", async (world) => {
  for (const value of [["a", "b", 1], "text", 0, false, null, {}]) {
    const data = { "application/json": value, "text/plain": "<IPython.core.display.JSON object>" };
    assert.equal((await outputOf(world, data)).text, JSON.stringify(value));
  }
});

scenario("notebooks: an output that is only HTML comes as text", async (world) => {
  const html = [
    "<style>td {}</style><table><tr><th>city</th><th>sum</th></tr>",
    "<tr><td>Oslo</td><td>7</td></tr></table>",
  ];
  const { text } = await outputOf(world, { "text/html": html, "text/plain": "<IPython.core.display.HTML object>" });
  assert.match(text, /^\| city \| sum \|\n(.*\n)?\| Oslo \| 7 \|$/);
});

scenario("notebooks: a formula comes as text, and not as the picture that is stored beside it", async (world) => {
  const formula = { "image/png": "AAAA", "text/latex": "$x^{2}$", "text/plain": "x**2" };
  assert.equal((await outputOf(world, formula)).text, "x**2");
});

scenario("notebooks: HTML with nothing to read gets a note", async (world) => {
  const { text, isNote } = await outputOf(world, { "text/html": "<div></div><script>draw()</script>" });
  assert.deepEqual([text, isNote], ["(text/html output, not shown.)", true]);
});

scenario("notebooks: no content passes for a heading, a note, a marker or a notice", async ({ tool, file }) => {
  const blocksOf = async (cells) =>
    textOf((await tool().call({ file_path: file("a.ipynb", notebook(cells)) })).content);
  for (
    const real of [
      [code("a"), code("test()", stream("passed"))],
      [code("a", display({ "application/pdf": "" }))],
      [code("a", stream(numbers(200)))],
    ]
  ) {
    const text = await blocksOf(real);
    const asSource = [code(text.slice(text.indexOf("\n") + 1))];
    const [, rest] = /\[Output: \w+\]\s(.*)/s.exec(text);
    const asOutput = [code("a", text.includes("stream") ? stream(rest) : display({ "text/plain": rest }))];
    for (const forged of [asSource, asOutput]) assert.notEqual(await blocksOf(forged), text);
  }
  assert.notEqual(await blocksOf([{ cell_type: "python code", source: "a" }]), await blocksOf([code("a")]));
  assert.match(await blocksOf([code("a\n\nFolded: the middle of long outputs.")]), /\n\\Folded/);
});

const training = (count) =>
  Array.from({ length: count }, (_, step) => `2026-01-01 12:00:00 step ${step + 1}: loss=0.${step * 7919} lr=3e-4\n`)
    .join("");

scenario("notebooks: an output of over 100 lines loses its middle, and a source never does", async ({ tool, file }) => {
  const cells = [code(numbers(200), stream(numbers(100))), code("b", stream(numbers(101)))];
  const result = await tool().read({ file_path: file("a.ipynb", notebook(cells)) });
  assert.deepEqual([result.cells[0].source, result.cells[0].outputs[0].text], [numbers(200), numbers(100)]);
  assert.match(
    result.cells[1].outputs[0].text,
    /^line 1\n[^]*line 20\n\[.*not in the file: 61 lines\]\nline 82\n[^]*101\n$/,
  );
  assert.match(result.notice, /cell 2.*offset 2 and limit 1/);
});

scenario("notebooks: limit 1 shows all of a cell", async ({ tool, file }) => {
  const encoded = "aB3+".repeat(1000);
  const file_path = file("a.ipynb", notebook([code("a"), code(`x = "${encoded}"`, stream(numbers(300)))]));
  assert.match((await tool().read({ file_path })).cells[1].source, /^x = "[\w+]{24}\[.*not in the file.*\][\w+]{24}"$/);
  const { cells: [cell], notice } = await tool().read({ file_path, offset: 2, limit: 1 });
  assert.deepEqual([cell.source, cell.outputs[0].text, notice], [`x = "${encoded}"`, numbers(300), undefined]);
});

scenario("notebooks: a cell that was begun whole goes on whole", async ({ tool, file }) => {
  const reader = tool();
  const cells = [code("a", stream(numbers(8000))), code("b", stream(numbers(200)))];
  const first = await reader.read({ file_path: file("a.ipynb", notebook(cells)), limit: 1 });
  const pages = [first, ...await walk(reader, { file_path: first.cursor })];
  const shown = pages.flatMap((page) => page.cells).map(({ outputs }) => outputs[0].text);
  assert.equal(shown.slice(0, -1).join(""), numbers(8000));
  assert.match(shown.at(-1), /folded/);
});

scenario("notebooks: small folded pages join to the one large page", async ({ tool, file, api }) => {
  const random = seeded(7);
  const joined = (pages) =>
    pages.flatMap(({ cells }) => cells).flatMap(({ source, outputs }) => [source, ...outputs.map(({ text }) => text)])
      .join("");
  for (let round = 0; round < 20; round++) {
    const text = () => [numbers(random(250)), "aB3+".repeat(random(900)), "\n[Cell 😀".repeat(random(30))][random(3)];
    const file_path = file("a.ipynb", notebook(Array.from({ length: 3 }, () => code(text(), stream(text())))));
    const limits = { maxPageBytes: 500 + random(1000) };
    const pages = await walk(tool({ limits }), { file_path });
    assert.equal(joined(pages), joined([await tool().read({ file_path })]));
    for (const page of pages) assertWithin(api.toBlocks(page), limits);
  }
});

scenario("notebooks: nothing is folded without the extended arguments", async ({ tool, file }) => {
  const file_path = file("a.ipynb", notebook([code("a", stream(numbers(300)))]));
  assert.equal((await tool({ extended: false }).read({ file_path })).cells[0].outputs[0].text, numbers(300));
});

scenario("notebooks: six cells with 3,000-line outputs take one call", async ({ tool, file, api }) => {
  const cells = Array(6).fill(code("train()", stream(training(3000))));
  const result = await tool().read({ file_path: file("a.ipynb", notebook(cells)) });
  assert.deepEqual([result.cells.length, result.cursor], [6, undefined]);
  assertWithin(api.toBlocks(result), { maxTokens: 12_000 });
});

scenario("notebooks: a change in what is folded is not called unchanged", async ({ tool, file }) => {
  const reader = tool();
  const read = (output) => reader.read({ file_path: file("a.ipynb", notebook([code("a", stream(output))])) });
  await read(numbers(200));
  assert.equal((await read(numbers(200).replace("line 100", "failure"))).type, "notebook");
});

scenario("notebooks: the raw view is the file's own JSON", async ({ tool, file }) => {
  const content = notebook([code("a", stream("\x1b[1mb"))]);
  assert.equal(
    (await tool().read({ file_path: file("a.ipynb", content), view: "raw" })).content,
    catN(content.split("\n")),
  );
});

scenario("notebooks: find names each match's cell, and sees what is folded", async ({ tool, file }) => {
  const cells = [code("a"), code("x = 1\nprint('line 150')", stream(numbers(300)))];
  const { matches, content } = await tool().read({ file_path: file("a.ipynb", notebook(cells)), find: "line 150" });
  assert.deepEqual(matches, [{ line: 2, cell: 2 }, { line: 152, cell: 2 }]);
  assert.match(content, /\[Cell 2: python code\] \[Output: stream\]\n.*line 148\n/);
});

scenario("notebooks: find gives each match once across cursors", async ({ tool, file }) => {
  const twins = Array(2).fill(display({ "text/plain": "000" }));
  const cells = [code("000", stream(numbers(30_000)), ...twins), code("b"), code("000")];
  const pages = await walk(tool(), { file_path: file("a.ipynb", notebook(cells)), find: "000$", limit: 4 });
  const thousands = Array.from({ length: 30 }, (_, index) => `1:${index * 1000 + 1001}`);
  const found = pages.flatMap(({ matches }) => matches.map(({ cell, line }) => `${cell}:${line}`));
  assert.deepEqual(found, ["1:1", ...thousands, "1:30002", "1:30003", "3:1"]);
});

scenario("notebooks: find searches what is not one as text", async ({ tool, file }) => {
  const pages = await walk(tool(), { file_path: file("a.ipynb", "{\n<<<<<<< a\n<<<<<<< b\n"), find: "<<<", limit: 1 });
  assert.deepEqual(pages.flatMap(({ matches }) => matches), [{ line: 2 }, { line: 3 }]);
  assert.match(pages[0].notice, /merge conflict/);
});

scenario("notebooks: the outline has the headings, and the cells under them", async ({ tool, file }) => {
  const failure = { output_type: "error", ename: "E", evalue: "bad", traceback: [] };
  const cells = [
    { cell_type: "markdown", source: "# Study\n```\n# no heading\n```\n## Load" },
    code("import os\ndef load(): pass", plot(picture)),
    { cell_type: "markdown", source: "## Fit" },
    code("\nfit()", failure),
  ];
  const { content } = await tool().read({ file_path: file("a.ipynb", notebook(cells)), view: "outline" });
  assert.deepEqual(content.split("\n"), [
    "# Study [cells 1-4]",
    " ## Load [cells 1-2]",
    "  code: import os (picture; defines load) [cell 2]",
    " ## Fit [cells 3-4]",
    "  code: fit() (error) [cell 4]",
  ]);
});

scenario("notebooks: a long outline goes on by cursor", async ({ tool, file }) => {
  const file_path = file("a.ipynb", notebook(Array(200).fill(code("step()"))));
  const pages = await walk(tool({ limits: { maxPageBytes: 2000 } }), { file_path, view: "outline" });
  assert.ok(pages.length > 1);
  assert.equal(pages.flatMap(({ entries }) => entries).length, 200);
});

scenario("notebooks: a tail that does not fit loses its earliest cells", async ({ tool, file, api }) => {
  const file_path = file("a.ipynb", notebook(Array(30).fill(code("x".repeat(400)))));
  const page = await tool({ limits: { maxPageBytes: 2000 } }).read({ file_path, tail: 20 });
  assert.deepEqual([page.cells.map(({ index }) => index), page.cursor], [[27, 28, 29, 30], undefined]);
  assert.match(page.notice, /cells 27-30.*offset 11/);
  assertWithin(api.toBlocks(page), { maxPageBytes: 2000 });
});

scenario("notebooks: a tail shows the end of a last cell that does not fit", async ({ tool, file, api }) => {
  const file_path = file("a.ipynb", notebook([code("a"), code("b", stream(numbers(20_000)))]));
  const page = await tool().read({ file_path, tail: 1, limit: 1 });
  assert.match(page.cells[0].outputs[0].text, /^(line \d+\n){3000,}line 20000\n$/);
  assert.match(page.notice, /end of cell 2/);
  assertWithin(api.toBlocks(page), {});
});

scenario("notebooks: a tail keeps the last pictures that the media budget allows", async ({ tool, file }) => {
  const file_path = file("a.ipynb", notebook(Array(4).fill(code("", plot(png(noise(100, 100)))))));
  const { length } = (await tool().read({ file_path, limit: 1 })).cells[0].outputs[0].image.base64;
  const page = await tool({ limits: { maxMediaBytes: length * 2 + 10 } }).read({ file_path, tail: 4 });
  assert.deepEqual(page.cells.map(({ index }) => index), [3, 4]);
});

scenario("notebooks: offset, limit and tail count cells", async ({ tool, file }) => {
  const content = notebook(Array.from({ length: 9 }, (_, index) => code(`cell ${index + 1}`)));
  const file_path = file("a.ipynb", content);
  const indexes = (page) => page.cells.map(({ index }) => index);
  assert.deepEqual((await walk(tool(), { file_path, offset: 3, limit: 4 })).map(indexes), [[3, 4, 5, 6], [7, 8, 9]]);
  assert.deepEqual(indexes(await tool({ extended: true }).read({ file_path, tail: 2 })), [8, 9]);
  assert.match(textOf((await tool().call({ file_path, offset: 10 })).content), /has 9 cells/);
  assert.match(textOf((await tool().call({ file_path: file("b.ipynb", notebook([])) })).content), /no cells/);
  assert.equal((await tool({ limits: { maxNotebookBytes: content.length } }).read({ file_path })).totalCells, 9);
  await fails(tool({ limits: { maxNotebookBytes: content.length - 1 } }).read({ file_path }), "file_too_large");
});

scenario(
  "notebooks: one huge output is paged, and a used cursor inside it gives a fresh one",
  async ({ tool, file, api }) => {
    const output = numbers(28_000);
    const reader = tool();
    const pages = await walk(reader, {
      file_path: file("a.ipynb", notebook([code("run()", stream(output))])),
      limit: 1,
    });
    assert.ok(output.length > 280_000 && pages.length >= 6 && pages.length <= 8);
    assert.equal(pages.map(({ cells }) => cells[0].outputs[0].text).join(""), output);
    assert.match(textOf(api.toBlocks(pages[1])), /^\[Cell 1: python code, continued\]\n\[Output: stream\]\nline/);
    for (const page of pages) assertWithin(api.toBlocks(page), {});
    const { cursor } = await fails(reader.read({ file_path: pages[0].cursor }), "stale_cursor", /cell 1/);
    assert.deepEqual((await reader.read({ file_path: cursor })).cells, pages[1].cells);
  },
);

scenario(
  "notebooks: a page holds 20 pictures and the media budget, and no more is decoded",
  async ({ tool, file, api }) => {
    const countIn = (page) => api.toBlocks(page).filter(({ type }) => type === "image").length;
    const many = file("a.ipynb", notebook([code("", ...Array(45).fill(plot(picture)))]));
    assert.deepEqual((await walk(tool(), { file_path: many })).map(countIn), [20, 20, 5]);
    const heavy = file("b.ipynb", notebook(Array(4).fill(code("", plot(png(noise(720, 720)))))));
    assert.deepEqual((await walk(tool(), { file_path: heavy })).map(countIn), [3, 1]);

    const wasm = {
      ...api.wasm,
      module: (name) => ["lines", "tokens"].includes(name) ? api.wasm.module(name) : assert.fail(name),
    };
    const later = file("c.ipynb", notebook([code("a"), code("b".repeat(60_000), plot(picture))]));
    assert.equal((await tool({ wasm }).read({ file_path: later })).cells.length, 1);
  },
);

scenario("notebooks: a walk survives added cells, but not moved ones", async ({ tool, file }) => {
  const cells = [code("a"), code("b"), code("c")];
  const reader = tool({ dedupe: false });
  async function hopAfter(changed) {
    const { cursor } = await reader.read({ file_path: file("a.ipynb", notebook(cells)), limit: 2 });
    file("a.ipynb", notebook(changed));
    return reader.read({ file_path: cursor });
  }
  assert.deepEqual((await hopAfter([...cells, code("d")])).cells.map(({ source }) => source), ["c", "d"]);
  await fails(hopAfter([code("new"), ...cells]), "file_changed", /cell 3/);
});
