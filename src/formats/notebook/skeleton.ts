// Finds a notebook's cells in one pass over its bytes, so that only those on a page are ever parsed.
import { readRange, scan, type Source } from "../../files/source.ts";
import { concat } from "../../base/bytes.ts";
import { fromUtf8, utf8 } from "../../base/utf8.ts";
import type { Lines } from "../../kernels/lines.ts";

/** A cell lies in the list `cells`, in the root. */
const CELL_DEPTH = 3;
/** Neighbouring cells are fetched together. */
const READ_AHEAD_BYTES = 128 * 1024;

export type Flaw = "conflict" | "syntax" | "shape" | "encoding";

/** Thrown where the file, or one cell of it, turns out not to be a notebook's. */
export class NotANotebook extends Error {
  readonly why: Flaw;
  /** The JSON that could not be parsed, if it was read. */
  readonly bytes?: Uint8Array;

  constructor(why: Flaw, bytes?: Uint8Array) {
    super(why);
    this.why = why;
    this.bytes = bytes;
  }
}

function parse(bytes: Uint8Array): unknown {
  const text = fromUtf8(bytes);
  if (text === undefined) throw new NotANotebook("encoding", bytes);
  try {
    return JSON.parse(text);
  } catch {
    throw new NotANotebook("syntax", bytes);
  }
}

/** The root, with each object or array at a cell's depth replaced by `[start, end]`, its place in the file. */
export async function skeletonOf(source: Source, start: number, lines: Lines): Promise<unknown> {
  const kept: Uint8Array[] = [];
  let state = 0;
  let opened: number | undefined;
  await scan(source, start, (length) => lines.buffer(length), (block, position) => {
    const found = lines.jsonEdges(block, CELL_DEPTH, state);
    state = found.state;
    if (state < 0) throw new NotANotebook(/^<{7}/m.test(new TextDecoder().decode(block)) ? "conflict" : "syntax");

    const pieces: Uint8Array[] = [];
    let from = 0;
    for (const edge of found.edges) {
      pieces.push(opened === undefined ? block.subarray(from, edge) : utf8(`[${opened},${position + edge + 1}]`));
      opened = opened === undefined ? position + edge : undefined;
      from = edge + 1;
    }
    if (opened === undefined) pieces.push(block.subarray(from));
    kept.push(concat(pieces));
    return false;
  });
  return parse(concat(kept));
}

/** Returns a function that parses what a value of the skeleton stands for. */
export function expander(source: Source): (value: unknown) => Promise<unknown> {
  let window: { start: number; bytes: Uint8Array } = { start: 0, bytes: source.head };
  return async (value) => {
    if (!Array.isArray(value)) return value;
    const [start, end] = value;
    if (start < window.start || end > window.start + window.bytes.length) {
      window = { start, bytes: await readRange(source, start, Math.max(end, start + READ_AHEAD_BYTES)) };
    }
    return parse(window.bytes.subarray(start - window.start, end - window.start));
  };
}
