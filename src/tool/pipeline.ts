import type { Sources } from "../files/sources.ts";
import { chooseReader } from "../formats/sniff.ts";
import { loadLines } from "../kernels/lines.ts";
import { type Engine, mediaSession } from "../jobs/session.ts";
import { type Cursors, isCursor, newCursor } from "../state/cursors.ts";
import type { Repeats } from "../state/repeats.ts";
import { parseInput } from "./input.ts";
import type { ReadOptions, Settings } from "./options.ts";
import type { Page, Reading } from "../format/reading.ts";
import type { ReadResult } from "../base/results.ts";
import * as notices from "../paging/notices.ts";

/** The long-lived parts of one tool. */
export interface Parts {
  settings: Settings;
  sources: Sources;
  cursors: Cursors;
  repeats: Repeats;
  engine?: Engine;
}

/** One read, from the model's arguments to its result. */
export async function read(parts: Parts, raw: unknown, options: ReadOptions): Promise<ReadResult> {
  const { settings, sources, cursors, repeats } = parts;
  const { conversation, signal, onProgress } = options;
  signal?.throwIfAborted();
  const input = parseInput(raw, settings.extended);
  const lines = await loadLines(settings.wasm);

  const resume = isCursor(input.file_path) ? await cursors.follow(input.file_path, options) : undefined;
  const source = await (resume ? sources.reopen(resume, options) : sources.open(input.file_path, options));
  const reading: Reading = {
    settings,
    input,
    source,
    resume,
    lines,
    onProgress,
    cursor: newCursor(),
    notices: source.renamed ? [notices.realName(source.name)] : [],
    budget: { maxBytes: settings.limits.maxPageBytes, maxTokens: settings.limits.maxTokens, wasm: settings.wasm },
    media: mediaSession(parts.engine, settings, signal),
  };

  let page: Page;
  try {
    const reader = await chooseReader(reading);
    page = await reader(reading);
    signal?.throwIfAborted();
    if (page.next && await cursors.save(reading.cursor!, source, page.next, conversation)) {
      page.result.cursor = reading.cursor;
    } else if (page.next) {
      // The notice must fit the budget too, so a page without a cursor is cut afresh.
      page = { result: (await reader({ ...reading, cursor: undefined })).result };
    }
  } finally {
    await source.file.close();
  }

  signal?.throwIfAborted();
  if (resume) await cursors.spend(input.file_path, resume, page.result.cursor, conversation);
  else if (page.repeat && await repeats.isRepeat(source.name, page.repeat, conversation)) {
    const { filePath, cursor } = page.result;
    return { type: "file_unchanged", filePath, notice: notices.unchanged(cursor), ...cursor && { cursor } };
  }
  if (!page.result.notice) delete page.result.notice;
  return page.result;
}
