#!/usr/bin/env node
/**
 * The `theus-read` command. Importing this module runs it.
 *
 * @module
 */
import process from "node:process";
import { parseArgs } from "node:util";
import { VERSION } from "../manifest.ts";
import { print } from "./terminal.ts";

const HELP = `Usage: theus-read <path or cursor> [options]
       theus-read mcp [--allow DIR]... [--deny GLOB]...

Prints what a model would see of a text file, image, PDF or notebook.

  --offset N         first line or notebook cell, from 1
  --limit N          number of lines or cells
  --tail N           the last N lines or cells
  --pages R          PDF pages, such as 3, 1-5 or 1-3,7
  --region X,Y,W,H   zoom into an image or one PDF page, in fractions
  --view text        a PDF's text, or an SVG's or a notebook's source
  --encoding NAME    decode text from this encoding
  --out DIR          save pictures and PDFs there
  --json             print the result, or the error, as JSON
  -h, --help         print this
  -v, --version      print the version

mcp serves the tool over standard input and output. Without --allow it reads the
client's roots, or else the working directory. (To read a file named mcp, say ./mcp.)

Exit status: 0 on success, 1 if the read failed, 2 for wrong usage.`;

const text = { type: "string" } as const;
const list = { type: "string", multiple: true } as const;
const ABOUT = { help: { type: "boolean", short: "h" }, version: { type: "boolean", short: "v" } } as const;
const READ = {
  offset: text,
  limit: text,
  tail: text,
  pages: text,
  region: text,
  view: text,
  encoding: text,
  out: text,
};

/** Prints the help or the version, if one is asked for. */
function answered({ help, version }: { help?: boolean; version?: boolean }): boolean {
  if (help || version) print(process.stdout, help ? HELP : VERSION);
  return Boolean(help || version);
}

async function main(args: string[]): Promise<void> {
  if (args[0] === "mcp") {
    const { values } = parseArgs({ args: args.slice(1), options: { ...ABOUT, allow: list, deny: list } });
    if (!answered(values)) (await import("../integrations/mcp.ts")).serveMcp(values);
    return;
  }
  const options = { ...ABOUT, ...READ, json: { type: "boolean" } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (answered(values)) return;
  if (positionals.length !== 1) throw new Error("Give one path or cursor.");
  process.exitCode = await (await import("./read.ts")).readCommand(positionals[0], values);
}

main(process.argv.slice(2)).catch((error) => {
  print(process.stderr, `theus-read: ${error.message}\nSee theus-read --help.`);
  process.exitCode = 2;
});
