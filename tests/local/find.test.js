import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { diskTest } from "../support/local.js";
import { catN } from "../support/suite.js";

const ROW = `${"é".repeat(31)}.\n`;
const ROWS = 700_000;

diskTest(
  "find: in a large file, a match far from any other keeps its number and its context",
  async ({ file, tool }) => {
    const bytes = Buffer.from(ROW.repeat(ROWS));
    const around = (line) =>
      [-2, -1, 0, 1, 2].map((step) => bytes.toString("utf8", (line + step - 1) * 64, (line + step) * 64 - 1));
    // The skip starts 5.25 MiB in, less its context, and goes on in chunks of 2 MiB.
    const edge = (5.25 * 2 ** 20 + 3 * 2 * 2 ** 20) / 64;
    for (const line of [edge - 3, edge - 2, edge - 1, edge, edge + 1, ROWS - 2]) {
      bytes.write("née-1", (line - 1) * 64 + 56);
      const { content } = await tool().read({ file_path: file("log", bytes), find: "née-1" });
      assert.equal(content, catN(around(line), line - 2));
      bytes.write(ROW, (line - 1) * 64);
    }
  },
);
