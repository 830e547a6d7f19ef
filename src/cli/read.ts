import fs from "node:fs";
import { join, parse } from "node:path";
import type { ReadError } from "../base/errors.ts";
import { byteSize, quote } from "../base/quote.ts";
import type { Block } from "../base/results.ts";
import type { ReadEvent } from "../base/settings.ts";
import { createReadTool } from "../runtimes/server/tool.ts";
import { fileStore } from "../stores/file.ts";
import type { ReadToolOptions } from "../tool/options.ts";
import { ARGUMENTS, type READ_FLAGS, type Values } from "./flags.ts";
import { print } from "./terminal.ts";

type Flags = Values<typeof READ_FLAGS>;

/** Saves under a name that is free, so that nothing is overwritten. */
function save(directory: string, stem: string, { mediaType, base64 }: Exclude<Block, { type: "text" }>): string {
  fs.mkdirSync(directory, { recursive: true });
  for (let number = 1;; number++) {
    const path = join(directory, `${stem}-${number}.${mediaType.split("/")[1]}`);
    if (fs.existsSync(path)) continue;
    fs.writeFileSync(path, base64, { encoding: "base64", flag: "wx" });
    return path;
  }
}

function render(blocks: Block[], stem: string, out: string | undefined): string {
  return blocks.map((block) => {
    if (block.type === "text") return block.text;
    const where = out === undefined ? "save it with --out DIR" : `saved as ${quote(save(out, stem, block))}`;
    return `[${block.mediaType}, ${byteSize(Math.round(block.base64.length * 3 / 4))}; ${where}]`;
  }).join("\n");
}

/** The values go as they were written, so that a wrong one gets the tool's own advice. */
function argumentsOf(flags: Flags): Record<string, unknown> {
  const given = Object.entries(flags).filter(([name]) => name in ARGUMENTS);
  const [x, y, width, height, ...extra] = flags.region?.split(",") ?? [];
  return { ...Object.fromEntries(given), ...flags.region && !extra.length && { region: { x, y, width, height } } };
}

function toJson({ code, message, source, offset, cursor }: ReadError): unknown {
  return { error: { code, message, source, offset, cursor } };
}

/** Reads and prints, and returns the exit status. */
export async function readCommand(targets: string[], flags: Flags, options: ReadToolOptions): Promise<number> {
  const events = new Map<unknown, ReadEvent>();
  const onRead = (event: ReadEvent): void => void events.set(event.input, event);
  const tool = createReadTool({ ...options, store: fileStore(), dedupe: false, relativePaths: true, onRead });
  const files = targets.map((file_path) => ({ ...argumentsOf(flags), file_path }));
  const several = files.length > 1;

  const { content, isError } = await (several ? tool.many.call({ files }) : tool.call(files[0]));
  const reads = files.flatMap((file) => events.get(file) ?? []);
  const stem = several ? "read" : parse(reads[0].result?.filePath ?? "").name.slice(0, 50);
  const shown = render(content, stem, flags.out);
  // A batch that is refused as a whole reads no file.
  if (!reads.length) throw new Error(shown);

  const outcomes = reads.map(({ result, error }) => result ?? toJson(error!));
  if (flags.json) print("stdout", JSON.stringify(several ? outcomes : outcomes[0]));
  if (isError) print("stderr", shown);
  else if (!flags.json) print("stdout", shown);
  return reads.some(({ error }) => error) ? 1 : 0;
}
