// Cuts the pages of a column at the ends of rows.
import type { SchemaTree } from "hyparquet";
import { getMaxDefinitionLevel, isFlatColumn } from "hyparquet/src/schema.js";
import { invalidDocument, overLimit } from "../../format/failures.ts";
import type { FileContext } from "../../format/format.ts";
import type { Page } from "./page_decoder.ts";
import { type Chunk, pagesOf, VALUE_BYTES } from "./pages.ts";
import { conversionOf } from "./values.ts";

/** Some whole rows of a column. */
export interface Slice {
  values: unknown[];
  definitionLevels: number[];
  repetitionLevels: number[];
}

/** Gives the next `rows` rows. */
export type ColumnReader = (rows: number) => Promise<Slice>;

const isVariant = ({ element }: SchemaTree): boolean => element.logical_type?.type === "VARIANT";

/** Reads a column from the row after the first `skip`. Values are converted only as they are taken. */
export function columnReader(chunk: Omit<Chunk, "raw">, skip: number, context: FileContext): ColumnReader {
  const { schemaPath } = chunk;
  const conversion = schemaPath.some(isVariant) ? undefined : conversionOf(schemaPath.at(-1)!.element);
  const pages = pagesOf({ ...chunk, raw: Boolean(conversion) }, skip);
  const isFlat = isFlatColumn(schemaPath);
  const defined = getMaxDefinitionLevel(schemaPath);
  let page: Page = { values: [], definitionLevels: [], repetitionLevels: [] };
  /** The next of the page's levels, and of its values. */
  let [level, value] = [0, 0];
  let skipping = false;

  async function turnPage(): Promise<boolean> {
    while (true) {
      const { done, value: next } = await pages.next();
      await context.pace();
      if (done) return false;
      if (typeof next === "number") skip -= next;
      else {
        [page, level, value] = [next, 0, 0];
        return true;
      }
    }
  }

  function converted(stored: unknown): unknown {
    return conversion && stored !== null && stored !== undefined ? conversion(stored as never) : stored;
  }

  /** Moves what the page has of the rows into `slice`, and returns whether it has got to the row after them. */
  function takeFromPage(slice: Slice, rows: { left: number }): boolean {
    const { values, definitionLevels, repetitionLevels } = page;
    for (const levels = definitionLevels.length || values.length; level < levels; level++) {
      // Repetition level 0 starts a row, which may go on in the next page.
      const repetition = repetitionLevels[level] ?? 0;
      if (repetition === 0) {
        if (rows.left === 0) return true;
        skipping = skip > 0;
        if (skipping) skip--;
        else rows.left--;
      }
      const definition = definitionLevels[level] ?? defined;
      if (definition === defined) value++;
      if (skipping) continue;
      if (definition === defined) slice.values.push(converted(values[value - 1]));
      if (isFlat) continue;
      slice.definitionLevels.push(definition);
      slice.repetitionLevels.push(repetition);
    }
    return isFlat && rows.left === 0;
  }

  return async (left) => {
    const slice: Slice = { values: [], definitionLevels: [], repetitionLevels: [] };
    const rows = { left };
    while (!takeFromPage(slice, rows) && await turnPage()) {
      const { maxHeldBytes } = context.limits;
      if (slice.definitionLevels.length * VALUE_BYTES > maxHeldBytes) throw overLimit("maxHeldBytes", maxHeldBytes);
    }
    if (rows.left > 0) throw invalidDocument("a Parquet column has fewer rows than its row group");
    return slice;
  };
}
