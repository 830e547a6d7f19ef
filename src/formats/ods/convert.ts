import type { OpenFile } from "../../files/file_system.ts";
import type { ConvertOptions } from "../../format/define.ts";
import type { Piece } from "../../format/pieces.ts";
import { refuseEncrypted } from "../odf/encryption.ts";
import { openPackage, type Package } from "../ooxml/package.ts";
import type { Mark } from "../sheets/model.ts";
import { type PackedBook, type PackedMark, unpack } from "../sheets/packed.ts";
import { storedPicture } from "../sheets/pictures.ts";
import { workbookPieces } from "../sheets/render.ts";
import { chartText } from "./charts.ts";
import { readContent } from "./content.ts";

export async function* convert(file: OpenFile, options: ConvertOptions): AsyncGenerator<Piece> {
  const parts = await openPackage(file, options);
  let book = options.recall<PackedBook>("workbook");
  if (!book) {
    await refuseEncrypted(parts);
    book = await readContent(parts);
    options.keep("workbook", book, book.bytes);
  }
  const workbook = unpack(book, async (sheet) => {
    const marks: Mark[] = [];
    for (const mark of sheet.marks) marks.push(mark.path === undefined ? mark : await fetched(mark, mark.path, parts));
    return marks;
  });
  yield* workbookPieces(workbook, options);
}

async function fetched(mark: PackedMark, path: string, parts: Package): Promise<Mark> {
  if (mark.kind === "chart") {
    return { ...mark, text: chartText(await parts.tree(`${path}/content.xml`, { textNodes: true })) };
  }
  return { ...mark, ...storedPicture(parts, path, mark.text) };
}
