// Decides where a page of text ends.
import { type Budget, fit } from "../../paging/budget.ts";
import { utf8, utf8Boundary } from "../../base/utf8.ts";
import * as failures from "../../base/failures.ts";
import type { Decoder } from "../../paging/charset.ts";
import { type Lines, NARROW, type Newline } from "../../kernels/lines.ts";
import type { Allocate } from "../../base/scratch.ts";

/** A possible page: the first `end` bytes of the window. */
export interface Draft {
  end: number;
  /** UTF-8, with line numbers. */
  body: Uint8Array;
  rows: number;
  feeds: number;
  crlfs: number;
  /** Some bytes could not be decoded. */
  lossy: boolean;
}

export interface Cutting {
  lines: Lines;
  budget: Budget;
  newline: Newline;
  /** Absent for UTF-8 that is taken as it is. */
  decoder?: Decoder;
  firstLine: number;
  allocate: Allocate;
  noticeFor(draft: Draft): Promise<string | undefined>;
}

function draftOf(window: Uint8Array, end: number, { lines, decoder, firstLine, allocate }: Cutting): Draft {
  const bytes = window.subarray(0, end);
  const decoded = decoder?.decode(bytes);
  const text = decoded ? utf8(decoded.text) : bytes;
  const numbered = lines.number(text, firstLine, allocate);
  return { end, ...numbered, rows: numbered.feeds + (text.at(-1) === 10 ? 0 : 1), lossy: decoded?.lossy ?? false };
}

/** The first rows of a draft. They are drafted afresh only if what holds for all rows may not hold for these. */
function firstRows(window: Uint8Array, draft: Draft, rows: number, cutting: Cutting): Draft {
  const { lines, newline } = cutting;
  const end = lines.skip(window, newline, rows);
  if (draft.lossy || (draft.crlfs > 0 && draft.crlfs < draft.feeds)) return draftOf(window, end, cutting);
  const body = draft.body.subarray(0, lines.skip(draft.body, NARROW, rows) - 1);
  return { end, body, rows, feeds: rows, crlfs: draft.crlfs && rows, lossy: false };
}

/** A shorter draft, for one of which only `fits` bytes do: cut between lines if possible, else between characters. */
function shorter(window: Uint8Array, draft: Draft, fits: number, cutting: Cutting): Draft {
  const { lines, newline, decoder } = cutting;
  if (draft.rows > 1) {
    return firstRows(window, draft, Math.max(1, lines.count(draft.body.subarray(0, fits + 1), NARROW)), cutting);
  }
  const gutter = draft.body.indexOf(9) + 1;
  const length = draft.end - (draft.feeds + draft.crlfs) * newline.width;
  const share = Math.floor(length * (fits - gutter) / (draft.body.length - gutter));
  const end = share > 0 && (decoder?.boundary ?? utf8Boundary)(window, Math.min(share, length - 1));
  if (!end) throw failures.limitsTooSmall();
  return draftOf(window, end, cutting);
}

/** The longest start of the window that fits the budget together with its notice. */
export async function cutText(window: Uint8Array, cutting: Cutting): Promise<Draft & { notice?: string }> {
  for (let draft = draftOf(window, window.length, cutting);;) {
    const notice = await cutting.noticeFor(draft);
    const fits = await fit(cutting.budget, draft.body, notice);
    if (fits === draft.body.length) return { ...draft, notice };
    draft = shorter(window, draft, fits, cutting);
  }
}
