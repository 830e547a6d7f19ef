import fs from "node:fs";
import { join, parse, resolve } from "node:path";
import process from "node:process";
import { URI_PREFIX } from "../files/source.ts";
import { createReadTool } from "../runtimes/server/tool.ts";
import { fileStore } from "../stores/file.ts";
import { ReadError } from "../base/errors.ts";
import type { Block, ReadResult } from "../base/results.ts";
import { toBlocks } from "../paging/layout/blocks.ts";
import { byteSize, quote } from "../base/quote.ts";
import { print } from "./terminal.ts";

type Flags =
  & { json?: boolean }
  & {
    [Name in "offset" | "limit" | "tail" | "pages" | "region" | "view" | "encoding" | "out"]?: string;
  };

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

function render(result: ReadResult, out: string | undefined): string {
  const stem = parse(result.filePath).name.slice(0, 50);
  return toBlocks(result).map((block) => {
    if (block.type === "text") return block.text;
    const where = out === undefined ? "save it with --out DIR" : `saved as ${quote(save(out, stem, block))}`;
    return `[${block.mediaType}, ${byteSize(Math.round(block.base64.length * 3 / 4))}; ${where}]`;
  }).join("\n");
}

/** Reads and prints, and returns the exit status. */
export async function readCommand(target: string, { json, out, region, ...fields }: Flags): Promise<number> {
  const [x, y, width, height, ...extra] = region?.split(",") ?? [];
  const input = {
    ...fields,
    file_path: target.startsWith(URI_PREFIX) || /^~($|[/\\])/.test(target) ? target : resolve(target),
    region: extra.length ? region : region && { x, y, width, height },
  };
  try {
    const result = await createReadTool({ store: fileStore(), dedupe: false, extended: true }).read(input);
    const shown = render(result, out);
    print(process.stdout, json ? JSON.stringify(result) : shown);
    return 0;
  } catch (error) {
    if (!(error instanceof ReadError)) throw error;
    const { code, message, source, offset, cursor } = error;
    if (json) print(process.stdout, JSON.stringify({ error: { code, message, source, offset, cursor } }));
    print(process.stderr, message);
    return 1;
  }
}
