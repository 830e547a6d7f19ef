// Several reads in one call, within the caps of one.
import { ReadError } from "../base/errors.ts";
import { invalid } from "../base/failures.ts";
import type { ReadOptions } from "../base/input.ts";
import { MAX_BATCH_FILES } from "../base/limits.ts";
import { plain, quote } from "../base/quote.ts";
import type { Block, CallResult, ReadResult } from "../base/results.ts";
import { utf8 } from "../base/utf8.ts";
import { loadTokenCounter } from "../kernels/tokens.ts";
import type { Budget } from "../paging/budget.ts";
import { toBlocks } from "../paging/layout/blocks.ts";
import { append } from "../paging/layout/sections.ts";
import { isRecord, parseInput } from "./arguments.ts";
import { failureOf, observed } from "./observed.ts";
import type { Parts } from "./parts.ts";
import { commit, type Draft, draft, type Request } from "./pipeline.ts";

/** The caps that files share. */
const CAPS = ["maxBytes", "maxTokens", "maxMediaBytes", "maxPictures"] as const;
type Cost = Record<typeof CAPS[number], number>;

/** Text that is joined may take a few more tokens than its pieces. */
const JOIN_TOKENS = 3;
/** A result whose pictures are shrunk or put off needs room to say so. */
const NOTICE_ROOM = { maxBytes: 400, maxTokens: 120 };
/** With less room than this, the stub for a repeat read could be longer than what it stands for. */
const STUB = { maxBytes: 260, maxTokens: 70 };
const SEPARATOR = "\n\n";

interface Entry {
  raw: unknown;
  heading: string;
  request?: Request;
  drafted?: Draft;
  error?: unknown;
}

/** Gives each the same, and what the small ones do not need to the others. */
function fairShares(wants: number[], total: number): number[] {
  const shares = wants.map(() => 0);
  const smallestFirst = [...wants.keys()].sort((a, b) => wants[a] - wants[b]);
  for (const [served, index] of smallestFirst.entries()) {
    total -= shares[index] = Math.min(wants[index], Math.floor(total / (wants.length - served)));
  }
  return shares;
}

function filesIn(raw: unknown): unknown[] {
  const files = isRecord(raw) && Object.keys(raw).length === 1 && raw.files;
  if (Array.isArray(files) && files.length >= 1 && files.length <= MAX_BATCH_FILES) {
    return files.map((file) => typeof file === "string" ? { file_path: file } : file);
  }
  throw invalid(`The arguments must be {"files":[{"file_path":"/a/b"}, …]}, with 1 to ${MAX_BATCH_FILES} files.`);
}

function headingOf(raw: unknown, index: number): string {
  const path = isRecord(raw) && typeof raw.file_path === "string" ? raw.file_path : "";
  return `[File ${index + 1}${path && `: ${quote(path.length > 200 ? `…${path.slice(-200)}` : path)}`}]`;
}

const noRoom = (): Error => new ReadError("too_many_tokens", "It does not fit this batch. Read it by itself.");

async function discard(entry: Entry, error?: unknown): Promise<void> {
  await entry.drafted?.walk?.end();
  entry.drafted = undefined;
  entry.error = error;
}

async function tryDraft(parts: Parts, entry: Entry, options: ReadOptions, budget: Budget): Promise<void> {
  const isShared = entry.drafted !== undefined;
  await discard(entry);
  // Node warns when more than ten listen to one signal.
  const signal = options.signal && AbortSignal.any([options.signal]);
  try {
    entry.request = { input: parseInput(entry.raw, parts.settings.extended), options: { ...options, signal }, budget };
    entry.drafted = await draft(parts, entry.request);
  } catch (error) {
    // What could be read alone and cannot be now lacks room.
    entry.error = isShared && !options.signal?.aborted ? noRoom() : error;
  }
}

/** The start of a message, for when even that does not fit its share. */
function clipped(message: string, { maxBytes, maxTokens }: Cost, cost: (text: string) => Cost): string {
  let text = message;
  for (let length = message.length; cost(text).maxBytes > maxBytes || cost(text).maxTokens > maxTokens;) {
    length >>= 1;
    text = length ? plain(message, length) : "";
    if (!length) break;
  }
  return text;
}

export async function readMany(parts: Parts, raw: unknown, options: ReadOptions, whole: Budget): Promise<CallResult> {
  const began = performance.now();
  const entries: Entry[] = filesIn(raw).map((raw, index) => ({ raw, heading: headingOf(raw, index) }));
  const tokens = await loadTokenCounter(parts.wasm);
  function costOf(blocks: Block[]): Cost {
    const cost = { maxBytes: 0, maxTokens: 0, maxMediaBytes: 0, maxPictures: 0 };
    for (const block of blocks) {
      const text = block.type === "text" ? utf8(block.text) : undefined;
      cost.maxBytes += text?.length ?? 0;
      cost.maxTokens += text ? tokens.count(text) : 0;
      cost.maxMediaBytes += block.type === "text" ? 0 : block.base64.length;
      cost.maxPictures += text ? 0 : 1;
    }
    return cost;
  }
  const textCost = (text: string): Cost => costOf([{ type: "text", text }]);

  const headings = textCost(entries.map(({ heading }) => `${SEPARATOR}${heading}\n`).join(""));
  const room: Budget = {
    ...whole,
    maxBytes: whole.maxBytes - headings.maxBytes,
    maxTokens: whole.maxTokens - headings.maxTokens - JOIN_TOKENS * entries.length,
  };
  if (room.maxBytes <= 0 || room.maxTokens <= 0) throw invalid("These files do not fit one result. Ask for fewer.");

  // Each is read as if alone, to learn what it wants. Only those that want more than their share are read again.
  await Promise.all(entries.map((entry) => tryDraft(parts, entry, options, room)));
  const wantOf = ({ drafted, error }: Entry): Cost =>
    drafted ? costOf(toBlocks(drafted.outcome.result as ReadResult)) : textCost(failureOf(error, options).message);
  const wants = entries.map(wantOf);
  for (const want of wants.filter(({ maxPictures }) => maxPictures)) {
    want.maxBytes += NOTICE_ROOM.maxBytes;
    want.maxTokens += NOTICE_ROOM.maxTokens;
  }
  const shares = CAPS.map((cap) => fairShares(wants.map((want) => want[cap]), room[cap]));
  const answers = await Promise.all(entries.map(async (entry, index) => {
    const share = Object.fromEntries(CAPS.map((cap, at) => [cap, shares[at][index]])) as Cost;
    const isOver = (): boolean => Boolean(entry.drafted) && CAPS.some((cap) => share[cap] < wantOf(entry)[cap]);
    if (isOver()) await tryDraft(parts, entry, options, { ...room, ...share });
    // A notice with no text to cut, such as a picture's, may be too much by itself.
    if (isOver()) await discard(entry, noRoom());
    if (entry.drafted && (share.maxBytes < STUB.maxBytes || share.maxTokens < STUB.maxTokens)) {
      entry.drafted.outcome.repeat = undefined;
    }
    try {
      const { request, drafted, error } = entry;
      const work = (): Promise<ReadResult> => drafted ? commit(parts, request!, drafted) : Promise.reject(error);
      return { blocks: toBlocks(await observed(parts.settings, entry.raw, options, work, began)), failed: false };
    } catch (error) {
      const text = clipped(failureOf(error, options).message, share, textCost);
      return { blocks: [{ type: "text", text }] satisfies Block[], failed: true };
    }
  }));
  options.signal?.throwIfAborted();

  const content: Block[] = [];
  for (const [index, { blocks }] of answers.entries()) {
    append(content, entries[index].heading, SEPARATOR);
    for (const block of blocks) block.type === "text" ? append(content, block.text, "\n") : content.push(block);
  }
  return { content, isError: answers.every(({ failed }) => failed) };
}
