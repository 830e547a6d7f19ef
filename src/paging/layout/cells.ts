// The headings of a `notebook` result.
import type { NotebookAttachment, NotebookCell, NotebookOutput } from "../../base/notebook_results.ts";
import { quote } from "../../base/quote.ts";
import type { Headed } from "./sections.ts";

/** A name that the file gives is quoted unless it is one plain word, so that it cannot add facts to a heading. */
function word(name: string): string {
  return /^[\w+#.-]{1,32}$/.test(name) ? name : quote(name, 32);
}

/** Our notes share the line of a heading, where no content can be. */
export const withNote = (heading: string, note: string | undefined): string => note ? `${heading} ${note}` : heading;

export function cellHeading(cell: Omit<NotebookCell, "source" | "outputs" | "attachments">, language: string): string {
  const facts = [
    cell.cellType === "code" ? `${word(language)} code` : word(cell.cellType),
    cell.id !== undefined && `id ${quote(cell.id, 64)}`,
    cell.executionCount !== undefined && `run ${cell.executionCount}`,
    cell.continued && "continued",
  ];
  return withNote(`[Cell ${cell.index}: ${facts.filter(Boolean).join(", ")}]`, cell.flaw);
}

/** `label` is an output's type or an attachment's name. */
export function partHeading(kind: "output" | "attachment", label: string): string {
  return kind === "output" ? `[Output: ${word(label)}]` : `[Attachment ${quote(label, 64)}]`;
}

function partSection(heading: string, { text, isNote, image }: NotebookOutput | NotebookAttachment): Headed {
  return isNote ? { heading: withNote(heading, text), image } : { heading, text, image };
}

export function cellSections(cell: NotebookCell, language: string): Headed[] {
  return [
    { heading: cellHeading(cell, language), text: cell.source },
    ...cell.attachments.map((attachment) => partSection(partHeading("attachment", attachment.name), attachment)),
    ...cell.outputs.map((output) => partSection(partHeading("output", output.outputType), output)),
  ];
}
