import process from "node:process";
import { spelledOut } from "../base/quote.ts";

/** Every control character but the tab and the line feed. */
const CONTROL = /[^\P{Cc}\t\n]/gu;

/** Writes a line. A pipe gets the exact text; on a terminal, control characters are spelled out so that they do nothing. */
export function print(stream: typeof process.stdout | typeof process.stderr, text: string): void {
  // A reader that has seen enough, such as head, closes the pipe.
  stream.once("error", (error: { code?: string }) => process.exit(error.code === "EPIPE" ? 0 : 1));
  stream.write(`${stream.isTTY ? text.replace(CONTROL, spelledOut) : text}\n`);
}
