// The interface of a format that turns a file into lines and pictures, or holds other files.
import type { Member } from "../files/content.ts";
import type { OpenFile } from "../files/file_system.ts";
import type { FileContext, Format, FormatTraits, Reader } from "./format.ts";
import type { Piece } from "./pieces.ts";

/** What a call wants of a conversion. The same `part` and `intent` must always give the same pieces. */
export interface ConvertOptions extends FileContext {
  /** The one part to yield. If there is none of that name, throw `partNotFound`. */
  part?: string;
  /**
   * `overview` is a call with no range, for which a format may give only the start of each part. `range` has
   * `offset`, `limit` or `tail`. For an `outline`, rows may be left out.
   */
  intent: "overview" | "range" | "find" | "outline";
  /**
   * A hint for formats with parts: nothing before this row of this part (by default the first) is needed, bar the
   * part's section. The core drops whatever is yielded all the same.
   */
  from?: { part?: string; row: number };
  /** A hint: only the last `tail` rows are needed, with their sections. */
  tail?: number;
}

/** What a format does with a file. Throw `invalidDocument` if the file is at fault; anything else is `io_error`. */
export interface Converter {
  /** The file's content. It is pulled only as far as a page needs, and may be left suspended until the next page. */
  convert?(file: OpenFile, options: ConvertOptions): AsyncIterable<Piece>;
  /** The files inside, in any order. `part` is looked for here before it is passed to `convert`. */
  members?(file: OpenFile, context: FileContext): AsyncIterable<Member>;
  /** For a file that only wraps another, as gzip does: the one inside, which is read in its place. */
  unwrap?(file: OpenFile, context: FileContext): Member | Promise<Member>;
}

/** A format's traits with its converter, or with a function that loads the converter on first use. */
export type FormatDefinition = FormatTraits & (Converter | { load(): Promise<Converter> });

/**
 * Makes a format for the `formats` option.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { createReadTool, memoryFiles } from "@theus/read/deno";
 * import { defineFormat } from "@theus/read/format";
 *
 * const sizes = defineFormat({
 *   name: "sizes",
 *   detect: ({ extension }) => extension === "bin",
 *   async *convert(file) {
 *     yield `${file.size} bytes`;
 *   },
 * });
 * const tool = createReadTool({ formats: [sizes], fileSystem: memoryFiles({ "/a.bin": "abc" }) });
 * const { content } = await tool.call({ file_path: "/a.bin" });
 * assert.deepEqual(content, [{ type: "text", text: "     1\t3 bytes" }]);
 * ```
 */
export function defineFormat(definition: FormatDefinition): Format {
  // A converter that is given in place may use `part` without declaring it.
  const traits = { ...definition, takes: definition.takes ?? ("load" in definition ? [] : ["part" as const]) };
  async function load(): Promise<Reader> {
    const [converter, { documentReader }] = await Promise.all([
      "load" in definition ? definition.load() : definition,
      import("./document/reader.ts"),
    ]);
    return documentReader(traits, converter);
  }
  return { ...traits, load };
}
