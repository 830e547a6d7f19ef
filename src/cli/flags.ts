// The flags of the command and the server, and what they mean to the tool.
import type { ReadToolOptions } from "../tool/options.ts";

export const HELP = `Usage: theus-read <path or cursor>... [options]
       theus-read mcp [--allow DIR]... [--deny GLOB]... [options]

Prints what a model would see of a file. Up to 20 files share one budget.

  --find TEXT          the lines that hold this text, or match it as a pattern
  --view outline       symbols, headings, bookmarks, sheets or slides
  --view text          a PDF's text, or an SVG's or a notebook's source
  --view raw           the file's own text, with nothing folded or converted
  --part NAME          an archive member, a sheet, a table or an attachment
  --offset N           first line, row or notebook cell, from 1
  --limit N            number of lines, cells or matches
  --tail N             the last N lines or cells
  --pages R            pages or slides, such as 3, 1-5, 12- or 1-3,7
  --region X,Y,W,H     zoom into an image or one PDF page, in fractions
  --encoding NAME      decode text from this encoding
  --out DIR            save pictures and PDFs there
  --json               print the result, or the error, as JSON

For the command and the server:

  --allow-secrets      read .env files, private keys and credential files too
  --ocr                recognise the text of scans, with tesseract-wasm
  --line-numbers KIND  padded or compact (server: compact)
  --max-bytes N        bytes of text in one result (server: 39000)
  --max-tokens N       tokens of text in one result (server: 15000)
  --max-media-bytes N  base64 in one result (server: 950000)
  --timeout-ms N       time for decoding and drawing in one call
  -h, --help           print this
  -v, --version        print the version

mcp serves the tool over standard input and output. Without --allow it reads the
client's roots, or else the working directory. (To read a file named mcp, say ./mcp.)

Exit status: 0 on success, 1 if the read failed, 2 for wrong usage.`;

const text = { type: "string" } as const;
const list = { type: "string", multiple: true } as const;
const flag = { type: "boolean" } as const;

const COMMON = {
  "allow-secrets": flag,
  ocr: flag,
  "line-numbers": text,
  "max-bytes": text,
  "max-tokens": text,
  "max-media-bytes": text,
  "timeout-ms": text,
  help: { ...flag, short: "h" },
  version: { ...flag, short: "v" },
} as const;

/** These are the call's arguments of the same names. */
export const ARGUMENTS = {
  find: text,
  view: text,
  part: text,
  offset: text,
  limit: text,
  tail: text,
  pages: text,
  region: text,
  encoding: text,
};

export const READ_FLAGS = { ...COMMON, ...ARGUMENTS, out: text, json: flag };
export const SERVER_FLAGS = { ...COMMON, allow: list, deny: list };

type ValueOf<Flag> = Flag extends { multiple: true } ? string[] : Flag extends { type: "string" } ? string : boolean;
export type Values<Flags> = { [Name in keyof Flags]?: ValueOf<Flags[Name]> };

const LIMITS = {
  "max-bytes": "maxPageBytes",
  "max-tokens": "maxTokens",
  "max-media-bytes": "maxMediaBytes",
  "timeout-ms": "timeoutMs",
} as const;

export async function optionsOf(values: Values<typeof SERVER_FLAGS>): Promise<ReadToolOptions> {
  const { allow, deny, "line-numbers": lineNumbers } = values;
  if (lineNumbers !== undefined && lineNumbers !== "padded" && lineNumbers !== "compact") {
    throw new Error("--line-numbers must be padded or compact.");
  }
  const limits: ReadToolOptions["limits"] = {};
  for (const [name, limit] of Object.entries(LIMITS)) {
    const value = values[name as keyof typeof LIMITS];
    if (value === undefined) continue;
    if (!/^[1-9]\d*$/.test(value)) throw new Error(`--${name} must be a whole number above 0.`);
    limits[limit] = Number(value);
  }
  const secrets = values["allow-secrets"] ? "allow" : "deny";
  const ocr = values.ocr ? (await import("../integrations/ocr/mod.ts")).tesseractOcr() : undefined;
  return { limits, ocr, permissions: { allow, deny, secrets }, ...lineNumbers && { lineNumbers } };
}
