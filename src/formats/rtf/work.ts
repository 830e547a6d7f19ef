import type { Note } from "@firecrawl/anydoc-wasm";
import type { JobContext } from "../../jobs/job.ts";
import type { Converted } from "../anydoc/job.ts";
import { toDocument } from "../anydoc/library.ts";
import { Renderer } from "../anydoc/renderer.ts";
import { append, type Block, commentLabel, labelled } from "../markdown/blocks.ts";
import { Margins } from "../markdown/margins.ts";
import { HIDDEN, type Look, type Paragraph, SUBSCRIPT, SUPERSCRIPT } from "../markdown/paragraph.ts";
import { DELETED, INSERTED, LABEL_END, LOOK_BASE, LOWERED, marked, RAISED, UNSEEN } from "./marks.ts";

const FENCE = /([\ufdd0-\ufdef])/;

/** Reads the marks that `marked` put in. */
class MarkedRenderer extends Renderer {
  readonly margins: Block[] = [];
  readonly #given = new Margins();
  #marks = 0;

  protected override text(paragraph: Paragraph, text: string, look: Look): void {
    for (const part of text.split(FENCE)) {
      if (FENCE.test(part)) {
        this.#marks = part.charCodeAt(0) - LOOK_BASE;
        continue;
      }
      const marks = this.#marks;
      const style = look.style | (marks & UNSEEN ? HIDDEN : 0) | (marks & RAISED ? SUPERSCRIPT : 0) |
        (marks & LOWERED ? SUBSCRIPT : 0);
      const tag = marks & DELETED ? "del" : marks & INSERTED ? "ins" : undefined;
      paragraph.add(part, { ...look, style, change: tag && { tag, author: "" } });
    }
  }

  protected override reference(paragraph: Paragraph, note: Note): void {
    const inlines = note.blocks[0]?.content ?? [];
    const end = String.fromCharCode(LABEL_END);
    const last = inlines.findIndex(({ text }) => text?.includes(end));
    if (last < 0) return super.reference(paragraph, note);
    const [label, rest] = inlines.splice(0, last).map(({ text }) => text ?? "").concat(inlines[0].text!).join("").split(
      end,
    );
    inlines[0].text = rest;
    const blocks = this.blocks(note.blocks);
    if (label === "header" || label === "footer") append(this.margins, this.#given.once(label, blocks));
    else append(paragraph.attached, labelled(commentLabel({ author: label.replace("comment:", "") }), blocks));
  }
}

export async function work(_: null, context: JobContext): Promise<Converted> {
  const renderer = new MarkedRenderer(await toDocument(marked(context.read(0, context.size)), "rtf", context));
  renderer.note("From an RTF file, charts, drawings and embedded files are left out.");
  const body = renderer.blocks();
  return await renderer.finish([...body, ...renderer.margins]);
}
