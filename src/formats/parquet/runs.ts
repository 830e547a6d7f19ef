// Levels and dictionary indexes are stored as runs. hyparquet trusts a run's length, so one damaged byte could make it
// loop for a minute or exhaust the heap. They are checked here first.
import type { SchemaTree } from "hyparquet";
import type { parquetHeader } from "hyparquet/src/column.js";
import { getMaxDefinitionLevel, getMaxRepetitionLevel } from "hyparquet/src/schema.js";
import { viewOf } from "../../base/bytes.ts";

export type PageHeader = ReturnType<typeof parquetHeader>;

/** Writers pad the last run of packed values. */
const PADDING = 65_536;
/** The length that comes before some runs. */
const LENGTH_BYTES = 4;

function areRunsSound(page: Uint8Array, at: number, bitWidth: number, values: number): boolean {
  for (let seen = 0; seen < values && at < page.length;) {
    let header = 0;
    for (let scale = 1, more = true; more; scale *= 128) {
      header += (page[at] & 127) * scale;
      more = page[at++] > 127;
    }
    const [isPacked, count] = [header % 2 === 1, Math.floor(header / 2)];
    seen += isPacked ? 8 * count : count;
    if (!(seen <= values + PADDING)) return false;
    at += isPacked ? Math.max(1, count * bitWidth) : bitWidth + 7 >> 3;
  }
  return true;
}

/** Whether no run of a decompressed data page is far longer than the page. */
export function hasSoundRuns(page: Uint8Array, header: PageHeader, schemaPath: SchemaTree[]): boolean {
  const second = header.data_page_header_v2;
  const { num_values: values, encoding } = (header.type === "DATA_PAGE" ? header.data_page_header : second)!;
  const isSecond = header.type === "DATA_PAGE_V2";
  const levels = [
    { most: getMaxRepetitionLevel(schemaPath), stated: second?.repetition_levels_byte_length },
    { most: getMaxDefinitionLevel(schemaPath), stated: second?.definition_levels_byte_length },
  ];
  let at = 0;
  for (const { most, stated } of levels) {
    if (!isSecond && most && at + LENGTH_BYTES > page.length) return false;
    const length = isSecond ? stated! : most && viewOf(page).getUint32(at, true);
    if (!isSecond && most) at += LENGTH_BYTES;
    if (most && !areRunsSound(page, at, 32 - Math.clz32(most), values)) return false;
    at += length;
  }
  if (!/^RLE|DICTIONARY/.test(encoding)) return true;
  const isBoolean = isSecond ? encoding === "RLE" : schemaPath.at(-1)!.element.type === "BOOLEAN";
  return isBoolean ? areRunsSound(page, at + LENGTH_BYTES, 1, values) : areRunsSound(page, at + 1, page[at], values);
}
