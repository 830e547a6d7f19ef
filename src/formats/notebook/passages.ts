// The lines of a notebook, for `find`. Nothing is folded, and numbers run through a cell's source and then its outputs.
import type { Reading } from "../../format/reading.ts";
import type { Passage } from "../../paging/find/passage.ts";
import { cellHeading, partHeading } from "../../paging/layout/cells.ts";
import type { Notebook } from "./load.ts";
import { placeAt, type Spot } from "./spots.ts";

/** A longer text is searched in runs of lines, with a pause between them. */
const RUN_LENGTH = 128 * 1024;

function* runsOf(text: string): Generator<{ char: number; run: string }> {
  for (let char = 0; char < text.length;) {
    const end = text.indexOf("\n", char + RUN_LENGTH) + 1 || text.length;
    yield { char, run: text.slice(char, text[end - 1] === "\n" ? end - 1 : end) };
    char = end;
  }
}

export async function* passagesFrom(reading: Reading, notebook: Notebook, start: Spot): AsyncGenerator<Passage> {
  for (let cell = start.cell; cell <= notebook.cellCount; cell++) {
    const { head, parts } = await notebook.parse(cell);
    const title = cellHeading(head, notebook.language);
    let line = 1;
    for (const [part, { kind, label, text }] of parts.entries()) {
      const heading = kind === "source" ? title : `${title} ${partHeading(kind, label)}`;
      for (const { char, run } of runsOf(text)) {
        const isPassed = cell === start.cell && (part < start.part || part === start.part && char < start.char);
        const place: Passage["place"] = () => placeAt(reading, notebook, { cell, part, char, folded: false });
        if (!isPassed) yield { text: run, numbers: line, within: { cell }, heading, place };
        line += run.split("\n").length;
      }
    }
    await reading.source.pace();
  }
}
