import process from "node:process";
import { Writable } from "node:stream";
import { spelledOut } from "../base/quote.ts";

/** Every control character but the tab and the line feed. */
const CONTROL = /[^\P{Cc}\t\n]/gu;

/** A stream that can be ended, to learn when all is written, while the real one stays open for other processes. */
function relayTo(stream: typeof process.stdout | typeof process.stderr): Writable {
  // A reader that has seen enough, such as head, closes the pipe.
  stream.once("error", (error: { code?: string }) => process.exit(error.code === "EPIPE" ? 0 : 1));
  return new Writable({ write: (chunk, _, done) => void stream.write(chunk, (error) => error || done()) });
}

export const outputs = { stdout: relayTo(process.stdout), stderr: relayTo(process.stderr) };

/** Writes a line. A pipe gets the exact text; on a terminal, control characters are spelled out so that they do nothing. */
export function print(to: keyof typeof outputs, text: string): void {
  outputs[to].write(`${process[to].isTTY ? text.replace(CONTROL, spelledOut) : text}\n`);
}

/** Ends the process once its output is written. On Bun, nothing else ends a thread whose work has timed out. */
export async function flushAndExit(status: number): Promise<void> {
  process.exitCode = status;
  await Promise.all(Object.values(outputs).map((output) => new Promise((resolve) => output.end(resolve))));
  process.exit();
}
