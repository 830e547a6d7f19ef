// Lays a result out as the blocks that a model receives.
import type { Block, DocumentResult, ReadResult } from "../../base/results.ts";
import { lazyPattern } from "../../base/unicode.ts";
import { cellSections } from "./cells.ts";
import { pageSections } from "./pages.ts";
import { append, imageBlock, NOTICE_SEPARATOR, sectionBlocks } from "./sections.ts";

function documentBlocks({ content, pictures }: DocumentResult): Block[] {
  const blocks: Block[] = [];
  let from = 0;
  for (const picture of pictures) {
    append(blocks, content.slice(from, picture.at), "").push(imageBlock(picture));
    from = picture.at + "\n".length;
  }
  return append(blocks, content.slice(from), "");
}

/** Providers accept few characters in a document's name. */
const NOT_IN_A_NAME = lazyPattern(String.raw`[^\p{L}\p{N} ._()-]`, "g");

function documentName(filePath: string): string {
  const stem = filePath.split(/[/\\]/).at(-1)!.replace(/\.pdf$/i, "");
  return `${stem.replace(NOT_IN_A_NAME(), "_").slice(0, 100).toWellFormed() || "document"}.pdf`;
}

function bodyBlocks(result: ReadResult): Block[] {
  switch (result.type) {
    case "document":
      return documentBlocks(result);
    case "text":
    case "matches":
    case "outline":
      return append([], result.content, "");
    case "image":
      return [imageBlock(result)];
    case "pdf": {
      const name = documentName(result.filePath);
      return [{ type: "document", mediaType: "application/pdf", base64: result.base64, name }];
    }
    case "parts":
      return sectionBlocks(result.pages.flatMap((page) => pageSections(page, result)));
    case "notebook":
      return sectionBlocks(result.cells.flatMap((cell) => cellSections(cell, result.language)));
    case "file_unchanged":
      return [];
  }
}

/** The blocks that `call` returns for a result of `read`. */
export function toBlocks(result: ReadResult): Block[] {
  return append(bodyBlocks(result), result.notice, NOTICE_SEPARATOR);
}
