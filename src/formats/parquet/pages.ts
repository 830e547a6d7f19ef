// One column of one row group, a page at a time. hyparquet's own reader holds the whole of it, which may be gigabytes.
import { parquetHeader } from "hyparquet/src/column.js";
import { isFlatColumn } from "hyparquet/src/schema.js";
import { viewOf } from "../../base/bytes.ts";
import { invalidDocument } from "../../format/failures.ts";
import type { ReadAhead } from "../gzip/read_ahead.ts";
import { decoding } from "./decoding.ts";
import { type Column, type Page, pageDecoder } from "./page_decoder.ts";
import type { PageHeader } from "./runs.ts";

export interface Chunk extends Column {
  start: number;
  end: number;
  read: ReadAhead;
  /** Says how much memory it is about to hold, and throws if that is too much. */
  hold(bytes: number): void;
}

/** A header states no length, and its statistics can make it long. */
const HEADER_ROOM = { usual: 4096, most: 4 * 1024 * 1024 };
/** About what one decoded value takes, besides its bytes. */
export const VALUE_BYTES = 16;

async function headerAt({ read }: Chunk, at: number): Promise<{ header: PageHeader; length: number }> {
  const parse = (bytes: Uint8Array): { header: PageHeader; length: number } => {
    const reader = { view: viewOf(bytes), offset: 0 };
    return { header: decoding(() => parquetHeader(reader)), length: reader.offset };
  };
  const bytes = await read(at, HEADER_ROOM.usual);
  try {
    return parse(bytes);
  } catch {
    return parse(await read(at, HEADER_ROOM.most));
  }
}

/** How many values a page has, and how many rows if its header says. */
function countsOf(header: PageHeader, isFlat: boolean): { values: number; rows?: number } {
  const { type, data_page_header: first, data_page_header_v2: second, dictionary_page_header: dictionary } = header;
  const own = { DATA_PAGE: first, DATA_PAGE_V2: second, DICTIONARY_PAGE: dictionary, INDEX_PAGE: { num_values: 0 } };
  const values = own[type]?.num_values ?? NaN;
  const numbers = [header.compressed_page_size, header.uncompressed_page_size, values, second?.num_nulls ?? 0];
  if (!numbers.every((number) => Number.isInteger(number) && number >= 0)) {
    throw invalidDocument("a Parquet page has no valid size");
  }
  return { values, rows: type === "DICTIONARY_PAGE" ? undefined : isFlat ? values : second?.num_rows };
}

/** Yields the pages, or the count of rows in one that lies wholly within the first `skip` and was left unread. */
export async function* pagesOf(chunk: Chunk, skip: number): AsyncGenerator<Page | number> {
  const decode = pageDecoder(chunk);
  let dictionaryBytes = 0;
  for (let at = chunk.start; at < chunk.end;) {
    const { header, length } = await headerAt(chunk, at);
    const { values, rows } = countsOf(header, isFlatColumn(chunk.schemaPath));
    const stored = header.compressed_page_size;
    at += length + stored;
    if (header.type === "INDEX_PAGE") continue;
    if (rows !== undefined && rows >= 0 && rows <= skip) {
      skip -= rows;
      yield rows;
      continue;
    }

    const bytes = Math.max(stored, header.uncompressed_page_size) + values * VALUE_BYTES;
    chunk.hold(dictionaryBytes + bytes);
    const body = (await chunk.read(at - stored, stored)).subarray(0, stored);
    if (body.length < stored) throw invalidDocument("a Parquet page runs past its column");
    const page = decode(body, header);
    if (page) skip = 0;
    else dictionaryBytes = bytes;
    yield page ?? 0;
  }
}
