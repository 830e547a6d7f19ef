// The headings of a `notebook` result.
import type { NotebookCell } from "../../base/notebook_results.ts";
import { plain, quote } from "../../base/quote.ts";
import type { Headed } from "./sections.ts";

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

export function cellSections(cell: NotebookCell, language: string): Headed[] {
  return [
    { heading: cellHeading(cell, language), text: cell.source },
    ...cell.attachments.map(({ name, ...shown }) => ({ heading: attachmentHeading(name), ...shown })),
    ...cell.outputs.map(({ outputType, ...shown }) => ({ heading: outputHeading(outputType), ...shown })),
  ];
}
