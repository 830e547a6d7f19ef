import type { OpenFile } from "../../files/file_system.ts";
import type { ConvertOptions } from "../../format/define.ts";
import { overLimit } from "../../format/failures.ts";
import type { Piece } from "../../format/pieces.ts";
import { hasSignature } from "../gzip/signature.ts";
import { openPackage, related } from "../ooxml/package.ts";
import { unpack } from "../sheets/packed.ts";
import { workbookPieces } from "../sheets/render.ts";
import { drawingMarks } from "../xlsx/drawings.ts";
import { openZip } from "../zip/entries.ts";
import { entryBytes } from "../zip/entry_data.ts";
import { type BinaryBook, binaryJob } from "./job.ts";
import { sheetSpread } from "./spread.ts";

const SHEET_START = "\x81\x01\0";

async function parsed(file: OpenFile, options: ConvertOptions, check?: () => Promise<void>): Promise<BinaryBook> {
  const kept = options.recall<BinaryBook>("workbook");
  if (kept) return kept;
  checkSize(file.size, options);
  await check?.();
  const { maxHeldBytes, maxBinaryWorkbookBytes } = options.limits;
  const book = await options.run(binaryJob, { maxHeldBytes, maxBinaryWorkbookBytes }, file);
  options.keep("workbook", book, book.bytes);
  return book;
}

function checkSize(size: number, { limits: { maxBinaryWorkbookBytes } }: ConvertOptions): void {
  if (size > maxBinaryWorkbookBytes) throw overLimit("maxBinaryWorkbookBytes", maxBinaryWorkbookBytes);
}

/** The library inflates without a limit or a checksum, so each entry is first held to what the directory says. */
async function checkZip(file: OpenFile, options: ConvertOptions): Promise<void> {
  const zip = await openZip(file, options);
  let size = zip.entries.reduce((sum, { size }) => sum + size, 0);
  checkSize(size, options);
  for (const entry of zip.entries) {
    const bytes = await entryBytes(zip, entry);
    const isSheet = /sheets\/[^/]*\.bin$/i.test(entry.name) || hasSignature(bytes, SHEET_START);
    if (isSheet) checkSize(size += sheetSpread(bytes), options);
    await options.pace();
  }
}

export async function* convertXls(file: OpenFile, options: ConvertOptions): AsyncGenerator<Piece> {
  const book = await parsed(file, options);
  if (book.hasDrawings) {
    options.note("Its pictures, charts and text boxes are not shown; saved as xlsx, they would be.");
  }
  yield* workbookPieces(unpack(book, ({ marks }) => marks), options);
}

export async function* convertXlsb(file: OpenFile, options: ConvertOptions): AsyncGenerator<Piece> {
  const book = await parsed(file, options, () => checkZip(file, options));
  // Drawings are the same XML parts as in xlsx.
  const parts = await openPackage(file, options);
  const sheets = await parts.relationships(await parts.main() ?? "");
  const workbook = unpack(book, async ({ marks }, index) => {
    const path = sheets.get(book.relationshipIds[index])?.target;
    return path ? [...marks, ...await drawingMarks(parts, related(await parts.relationships(path), "drawing"))] : marks;
  });
  yield* workbookPieces(workbook, options);
}
