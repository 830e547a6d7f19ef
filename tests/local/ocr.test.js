import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { test } from "node:test";
import { jpeg, look, paint } from "../support/images.js";
import { api } from "../support/local.js";
import { grid, lines, pdf, placed } from "../support/pdf.js";

const { createReadTool, memoryFiles } = api;
const { tesseractOcr } = await import("#src/integrations/ocr/mod");

const KNOWN = [
  "The tenant shall pay the rent on the first day of every month, without deduction.",
  "A deposit of 1,450 dollars is held until the keys have been returned to the owner.",
  "Either party may end this agreement by giving ninety days of notice in writing.",
  "Repairs to the roof, the boiler and the windows remain the duty of the landlord.",
  "Signed in Springfield on 14 March 2021, before two witnesses who know both parties.",
];

async function recognisedIn(content) {
  const typed = createReadTool({ fileSystem: memoryFiles({ "/a.pdf": pdf([content]) }) });
  const { pages } = await typed.read({ file_path: "/a.pdf", pages: "1", region: { x: 0, y: 0, width: 1, height: 1 } });
  const { width, height, pixel } = look(pages[0].image);
  const photo = { width, height, bytes: Buffer.from(jpeg(paint(width, height, pixel))) };
  const reader = createReadTool({ fileSystem: memoryFiles({ "/scan.pdf": pdf([{ photo }]) }), ocr: tesseractOcr() });
  return (await reader.read({ file_path: "/scan.pdf", view: "text" })).pages[0].text;
}

test("ocr: Tesseract finds the words of a scanned page", async () => {
  const [words, found] = [KNOWN.join(" "), await recognisedIn(lines(KNOWN))].map((text) => text.split(/\s+/));
  assert.ok(words.filter((word) => found.includes(word)).length >= 0.95 * words.length, found.join(" "));
});

test("ocr: a scanned table keeps its columns", async () => {
  const rows = [["Name", "Debit", "Credit"], ["Rent", "900", ""], ["Refund", "", "900"]];
  assert.equal(
    await recognisedIn(placed(grid(rows, [50, 200, 350]))),
    "Name    Debit  Credit\nRent    900\nRefund         900",
  );
});

test("ocr: a language that is not installed is named at once, with the remedy", () => {
  assert.throws(() => tesseractOcr({ language: "deu" }), /npm install tesseract-wasm @tesseract\.js-data\/deu/);
});

test("ocr: a picture that fails does not stop the next", async () => {
  const ocr = tesseractOcr();
  const blank = {
    base64: Buffer.from(jpeg(paint(64, 64, () => [255, 255, 255]))).toString("base64"),
    mediaType: "image/jpeg",
  };
  const [bad, good] = await Promise.allSettled([ocr({ ...blank, base64: "AAAA" }), ocr(blank)]);
  assert.deepEqual([bad.status, good.value], ["rejected", ""]);
});
