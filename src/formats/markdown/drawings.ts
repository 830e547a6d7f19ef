import { append, type Block } from "./blocks.ts";
import { HIDDEN, type Look, type Paragraph } from "./paragraph.ts";

/** The look of words of ours that stand for content: no emphasis, but hidden, linked or changed as the content is. */
export function unstyled(look: Look): Look {
  return { ...look, style: look.style & HIDDEN };
}

/** A picture or a formula in the line is given where it stands. Any other drawing follows the paragraph. */
export function place(paragraph: Paragraph, blocks: Block[], { look, floats }: { look: Look; floats: boolean }): void {
  const [first, ...rest] = blocks;
  if (!floats && typeof first === "string" && /^(\[picture|\$)/.test(first)) {
    paragraph.add(first, unstyled(look));
    return append(paragraph.attached, rest);
  }
  if (blocks.length > 0 && (look.change || look.style & HIDDEN)) paragraph.add("[the drawing below]", unstyled(look));
  append(paragraph.attached, blocks);
}
