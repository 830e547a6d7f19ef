#!/usr/bin/env node
/**
 * The `theus-read` command. Importing this module runs it.
 *
 * @module
 */
import process from "node:process";
import { parseArgs } from "node:util";
import { VERSION } from "../manifest.ts";
import { HELP, optionsOf, READ_FLAGS, SERVER_FLAGS } from "./flags.ts";
import { flushAndExit, outputs, print } from "./terminal.ts";

/** Prints the help or the version, if one is asked for. */
function answered({ help, version }: { help?: boolean; version?: boolean }): boolean {
  if (help || version) print("stdout", help ? HELP : VERSION);
  return Boolean(help || version);
}

async function serve(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: SERVER_FLAGS });
  if (answered(values)) return 0;
  await (await import("../integrations/mcp/server.ts")).serveMcp(await optionsOf(values), outputs.stdout);
  return 0;
}

async function read(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: READ_FLAGS, allowPositionals: true });
  if (answered(values)) return 0;
  if (!positionals.length) throw new Error("Give at least one path or cursor.");
  return await (await import("./read.ts")).readCommand(positionals, values, await optionsOf(values));
}

const args = process.argv.slice(2);
(args[0] === "mcp" ? serve(args.slice(1)) : read(args)).catch((error) => {
  print("stderr", `theus-read: ${error.message}\nSee theus-read --help.`);
  return 2;
}).then(flushAndExit);
