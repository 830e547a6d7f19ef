import type { Block as ModelBlock, Note } from "@firecrawl/anydoc-wasm";
import type { JobContext } from "../../jobs/job.ts";
import { FENCE, FencedRenderer } from "../anydoc/fences.ts";
import type { Converted } from "../anydoc/job.ts";
import { toDocument } from "../anydoc/library.ts";
import { append, type Block, commentLabel, labelled } from "../markdown/blocks.ts";
import { Margins } from "../markdown/margins.ts";
import type { Look, Paragraph, Shape } from "../markdown/paragraph.ts";
import { symbolText } from "../ooxml/symbols.ts";
import { FONT_BASE, FONTS, LABEL_END, marked, MARKER } from "./marks.ts";

/** What tells a list number from a bullet, which may be any letter of a symbol font. */
const NUMBER = /\p{N}|\p{L}[.)]|\p{L}{2}/u;

/** Takes the marker that `marked` put at the start of a paragraph out of it. */
function takeMarker({ kind, content = [] }: ModelBlock): string {
  const fence = String.fromCharCode(MARKER);
  if (!content.some(({ text }) => text?.includes(fence))) return "";
  let marker = "", fences = 0;
  for (const inline of content) {
    if (inline.kind !== "text") continue;
    const parts = inline.text!.split(fence);
    inline.text = "";
    for (const [index, part] of parts.entries()) {
      if (index > 0 && ++fences % 2) marker = "";
      if (fences % 2) marker += part;
      // Before a heading's marker there is only the library's own count.
      else if (fences > 0 || kind !== "heading") inline.text += part;
    }
  }
  return marker.replace(/\s+/g, " ").trim();
}

/** Reads the marks that `marked` put in. */
class MarkedRenderer extends FencedRenderer {
  readonly margins: Block[] = [];
  readonly #given = new Margins();
  #font = "";

  protected override text(paragraph: Paragraph, text: string, look: Look): void {
    for (const part of text.split(FENCE)) {
      const font = FONTS[part.charCodeAt(0) - FONT_BASE];
      if (font !== undefined) this.#font = font;
      else super.text(paragraph, this.#font ? symbolText(part, this.#font) : part, look);
    }
  }

  protected override block(block: ModelBlock, shape: Shape): Block[] {
    const drawn = takeMarker(block);
    if (!drawn) return super.block(block, shape);
    const marker = NUMBER.test(drawn) || shape.marker && shape.marker !== "-" ? drawn : "-";
    return super.block(block, { ...shape, marker, numbersEmpty: true });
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
