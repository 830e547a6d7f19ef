// Lays a result out as the blocks that a model receives.
import type { Block, NotebookCell, PartsResult, PdfPage, Picture, ReadResult } from "../../base/results.ts";
import { plain, quote } from "../../base/quote.ts";

export const NOTICE_SEPARATOR = "\n\n";

interface Shown {
  heading: string;
  text?: string;
  image?: Picture;
}

export function sectionText({ heading, text }: Shown): string {
  return text ? `${heading}\n${text}` : heading;
}

export function cellHeading(cell: Omit<NotebookCell, "source" | "outputs" | "attachments">, language: string): string {
  const facts = [
    cell.cellType === "code" ? `${plain(language, 32)} code` : plain(cell.cellType, 32),
    cell.id !== undefined && `id ${quote(cell.id, 64)}`,
    cell.executionCount !== undefined && `run ${cell.executionCount}`,
    cell.continued && "continued",
  ];
  return `[Cell ${cell.index}: ${facts.filter(Boolean).join(", ")}]`;
}

export const outputHeading = (outputType: string): string => `[Output: ${plain(outputType, 32)}]`;

export const attachmentHeading = (name: string): string => `[Attachment ${quote(name, 64)}]`;

export const pageHeading = (page: number, pageCount: number): string => `[Page ${page} of ${pageCount}]`;

export function pageTextHeading({ page, text }: PdfPage, pageCount: number): string {
  return pageHeading(page, pageCount) + (text ? "" : " This page has no text layer; it may be a scan.");
}

export const undrawnHeading = (page: number): string => `[Some glyphs of page ${page} could not be drawn. Its text:]`;

function cellSections(cell: NotebookCell, language: string): Shown[] {
  return [
    { heading: cellHeading(cell, language), text: cell.source },
    ...cell.attachments.map(({ name, ...shown }) => ({ heading: attachmentHeading(name), ...shown })),
    ...cell.outputs.map(({ outputType, ...shown }) => ({ heading: outputHeading(outputType), ...shown })),
  ];
}

function pageSections(page: PdfPage, { pageCount }: PartsResult): Shown[] {
  if (!page.image) return [{ heading: pageTextHeading(page, pageCount), text: page.text }];
  const drawn = { heading: pageHeading(page.page, pageCount), image: page.image };
  return page.undrawnText ? [drawn, { heading: undrawnHeading(page.page), text: page.undrawnText }] : [drawn];
}

/** Adds text to the last block if that is text, so that no block is empty and none is needlessly split. */
function append(blocks: Block[], text: string | undefined, separator: string): Block[] {
  const last = blocks.at(-1);
  if (text && last?.type === "text") last.text += separator + text;
  else if (text) blocks.push({ type: "text", text });
  return blocks;
}

function imageBlock({ mediaType, base64 }: Pick<Picture, "mediaType" | "base64">): Block {
  return { type: "image", mediaType, base64 };
}

function sectionBlocks(sections: Shown[]): Block[] {
  const blocks: Block[] = [];
  for (const section of sections) {
    append(blocks, sectionText(section), "\n");
    if (section.image) blocks.push(imageBlock(section.image));
  }
  return blocks;
}

/** Providers accept few characters in a document's name. */
function documentName(filePath: string): string {
  const stem = filePath.split(/[/\\]/).at(-1)!.replace(/\.pdf$/i, "");
  return `${stem.replace(/[^\p{L}\p{N} ._()-]/gu, "_").slice(0, 100).toWellFormed() || "document"}.pdf`;
}

function bodyBlocks(result: ReadResult): Block[] {
  switch (result.type) {
    case "text":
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
