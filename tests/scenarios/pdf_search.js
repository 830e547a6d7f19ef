import assert from "node:assert/strict";
import { lines, numberedPages, pdf, QUADRANTS } from "../support/pdf.js";
import { fails, scenario, textOf, tokensIn, walk } from "../support/suite.js";

scenario("pdf: three passages in 350 pages take one call and few tokens", async ({ tool, file }) => {
  const filler = Array(4).fill("The committee met again and went through the figures of the year before it.");
  const pages = Array.from({ length: 350 }, (_, index) => {
    return lines([...filler, [7, 128, 350].includes(index + 1) ? "The warranty lasts two years." : "No.", ...filler]);
  });
  const text = textOf((await tool().call({ file_path: file("a.pdf", pdf(pages)), find: "warranty" })).content);
  assert.deepEqual(text.match(/^\[.*/gm), ["[Page 7 of 350]", "[Page 128 of 350]", "[Page 350 of 350]"]);
  assert.ok(tokensIn(text) < 500);
});

scenario("pdf: pages narrows find, across cursors too", async ({ tool, file }) => {
  const file_path = file("a.pdf", pdf(Array(9).fill(lines(["hit", "miss", "hit"]))));
  const results = await walk(tool(), { file_path, find: "hit", pages: "2-3,8-", limit: 3 });
  assert.deepEqual(
    results.flatMap(({ matches }) => matches),
    [2, 3, 8, 9].flatMap((page) => [{ line: 1, page }, { line: 3, page }]),
  );
  await fails(tool().read({ file_path, find: "hit", pages: "10" }), "invalid_input", /only 9 pages/);
});

scenario("pdf: find names the pages that it could not search", async ({ tool, file }) => {
  const file_path = file("a.pdf", pdf([lines(["text"]), QUADRANTS, QUADRANTS, ""]));
  assert.match((await tool().read({ file_path, find: "absent" })).notice, /Pages "2-3" are scans/);
});

scenario("pdf: the outline is the bookmarks, each with its pages", async ({ tool, file }) => {
  const outline = [["One", 1, { children: [["Early", 2], ["Late", 4, { top: 300 }]] }], ["Two", 7, { top: 780 }]];
  const file_path = file("a.pdf", pdf(numberedPages(12), { outline }));
  const { content } = await tool().read({ file_path, view: "outline" });
  assert.equal(content, "One [pages 1-6]\n Early [pages 2-4]\n Late [pages 4-6]\nTwo [pages 7-12]");
  assert.equal((await tool().read({ file_path, view: "outline", pages: "8" })).content, "Two [pages 7-12]");
});
