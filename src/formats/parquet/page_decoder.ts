import type { ColumnMetaData, DecodedArray, SchemaTree } from "hyparquet";
import { readPage } from "hyparquet/src/column.js";
import { convert, DEFAULT_PARSERS } from "hyparquet/src/convert.js";
import { decompressPage } from "hyparquet/src/datapage.js";
import { concat, viewOf } from "../../base/bytes.ts";
import { invalidDocument } from "../../format/failures.ts";
import { compressors } from "./codecs.ts";
import { decoding } from "./decoding.ts";
import { hasSoundRuns, type PageHeader } from "./runs.ts";

/** A flat column has a value for each row, nulls included. A nested one has levels, and values only where defined. */
export interface Page {
  values: ArrayLike<unknown>;
  definitionLevels: ArrayLike<number>;
  repetitionLevels: ArrayLike<number>;
}

export interface Column {
  metadata: ColumnMetaData;
  /** From the schema's root down to this column. */
  schemaPath: SchemaTree[];
  /** Whether its values are wanted as they are stored. */
  raw: boolean;
}

/** Pages of the second version keep their levels outside the compression. */
function decompressed(body: Uint8Array, header: PageHeader, { codec }: ColumnMetaData): Uint8Array {
  const second = header.type === "DATA_PAGE_V2" ? header.data_page_header_v2 : undefined;
  const levels = second ? second.repetition_levels_byte_length + second.definition_levels_byte_length : 0;
  const size = header.uncompressed_page_size - levels;
  if (second?.is_compressed === false || size === 0) return body;
  if (!(levels >= 0 && size > 0)) throw invalidDocument("a Parquet page has no valid size");
  const values = decoding(() => decompressPage(body.subarray(levels), size, codec, compressors));
  return levels ? concat([body.subarray(0, levels), values]) : values;
}

/** Returns a function that decodes a column's pages in order. A dictionary is kept for those after it, not given. */
export function pageDecoder(column: Column): (body: Uint8Array, header: PageHeader) => Page | undefined {
  const { metadata, schemaPath, raw } = column;
  const { element } = schemaPath.at(-1)!;
  const decoder = {
    type: metadata.type,
    pathInSchema: metadata.path_in_schema,
    element: raw ? { name: element.name, type_length: element.type_length } : element,
    schemaPath,
    codec: "UNCOMPRESSED" as const,
    parsers: DEFAULT_PARSERS,
    utf8: false,
  };
  let dictionary: DecodedArray | undefined;

  return (body, stored) => {
    const bytes = decompressed(body, stored, metadata);
    const header = { ...stored, compressed_page_size: bytes.length, uncompressed_page_size: bytes.length };
    const isDictionary = header.type === "DICTIONARY_PAGE";
    if (!isDictionary && !hasSoundRuns(bytes, header, schemaPath)) throw invalidDocument("a Parquet run is too long");
    const page = decoding(() => readPage({ view: viewOf(bytes), offset: 0 }, header, decoder, dictionary, 0));
    const { data = [], definitionLevels = [], repetitionLevels = [] } = page;
    if (!isDictionary) return { values: data, definitionLevels, repetitionLevels };
    dictionary = decoding(() => convert(data, decoder));
  };
}
