// A 100,000-row sheet beside SheetJS, and a mail with a large attachment. Run as a script, it measures one side.
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { attachment, mail, multipart, part } from "../../../tests/support/mails.js";
import { ordersParts } from "../../../tests/support/workbooks.js";
import { zip } from "../../../tests/support/zip.js";
import { ask, RUNTIMES } from "../processes.js";
import { figure, printTable, timed, warmMedian, watching } from "../timing.js";

const ROWS = 100_000;
const FLOORS = { first: 20, whole: 2 };

const longestStall = async (work) => (await watching(work)).stall;

const SIDES = {
  /** Each read has a new tool, so that nothing kept from the last one helps it. */
  async ours(sheet, letter) {
    const { createReadTool } = await import(
      `#src/runtimes/${globalThis.Deno ? "deno" : globalThis.Bun ? "bun" : "node"}`
    );
    async function textOf(input) {
      const { content, isError } = await createReadTool().call(input);
      if (isError) throw new Error(content[0].text);
      return content.map((block) => block.text).join("\n");
    }
    async function walk(look) {
      const tool = createReadTool();
      for (let file_path = sheet; file_path; look()) file_path = (await tool.read({ file_path })).cursor;
    }
    const deepRow = { file_path: sheet, offset: ROWS - 1000, limit: 1 };
    const results = { first: await warmMedian(() => textOf({ file_path: sheet })) };
    results.deep = await warmMedian(async () => results.deepText = await textOf(deepRow));
    results.whole = await timed(async () => results.stall = await longestStall(walk));
    results.mail = await timed(async () => {
      results.mailStall = await longestStall(async () => results.mailText = await textOf({ file_path: letter }));
    });
    return results;
  },

  /** At its quickest: dense sheets, no HTML, and for the first page only as many rows as ours shows. */
  async sheetjs(sheet) {
    const { read, utils } = await import(new URL("../peers/node_modules/@e965/xlsx/xlsx.mjs", import.meta.url).href);
    const csv = (sheetRows) =>
      utils.sheet_to_csv(read(fs.readFileSync(sheet), { dense: true, cellHTML: false, sheetRows }).Sheets.Orders);
    return { first: await warmMedian(() => csv(600)), whole: await timed(() => csv(0)) };
  },
};

export async function run() {
  const [{ FOLDER }, { oneEdgeRead }, { tokensIn }] = await Promise.all([
    import("../inputs.js"),
    import("../edge.js"),
    import("../../../tests/support/suite.js"),
  ]);
  const [sheet, letter] = [join(FOLDER, "orders.xlsx"), join(FOLDER, "scan.eml")];
  fs.mkdirSync(FOLDER, { recursive: true });
  fs.writeFileSync(sheet, zip(ordersParts(ROWS)));
  fs.writeFileSync(
    letter,
    mail(multipart("mixed", part("text/plain", "The scan is attached."), attachment("scan.bin", randomBytes(10e6)))),
  );

  const results = Object.keys(RUNTIMES).map((runtime) => {
    const [ours, peer] = Object.keys(SIDES).map((side) =>
      ask(runtime, "parts/sheets.js", "--side", side, sheet, letter)
    );
    return { ours, peer };
  });
  const beside = (name, key) => [
    name,
    ...results.map(({ ours, peer }) => {
      const ratio = peer[key] / ours[key];
      return `${figure(ours[key])} to ${figure(peer[key])} ms: ${figure(ratio)} ×${
        ratio < FLOORS[key] ? " SHORT" : ""
      }`;
    }),
    `${FLOORS[key]} ×`,
  ];
  const alone = (name, valueOf, most) => [
    name,
    ...results.map(({ ours }) => figure(valueOf(ours)) + (valueOf(ours) > most ? " OVER" : "")),
    most ? `at most ${most}` : "",
  ];
  printTable("100,000 rows beside SheetJS, and a mail with a 10 MB attachment", [
    "work",
    ...Object.keys(RUNTIMES),
    "floor",
  ], [
    beside("first page", "first"),
    beside("whole walk", "whole"),
    alone("longest stall in the walk (ms)", ({ stall }) => stall, 20),
    alone("row 99,000 (ms)", ({ deep }) => deep),
    alone("row 99,000 (tokens)", ({ deepText }) => tokensIn(deepText), 500),
    alone("mail's body (ms)", ({ mail }) => mail),
    alone("mail's longest stall (ms)", ({ mailStall }) => mailStall, 20),
    alone("mail's body (tokens)", ({ mailText }) => tokensIn(mailText), 500),
  ]);
  const { outcome, peak } = await oneEdgeRead(sheet, { find: `Customer ${ROWS}` });
  console.log(`\nSearching all the rows in workerd gives "${outcome}", with a peak of ${figure(peak)} MB of the 128.`);
}

const [flag, side, ...files] = process.argv.slice(2);
if (flag === "--side") console.log(JSON.stringify(await SIDES[side](...files)));
