// Looks that the library drops. Before it reads a file, such text is fenced with noncharacters, which it passes on.
import { HIDDEN, type Look, type Paragraph, SUBSCRIPT, SUPERSCRIPT } from "../markdown/paragraph.ts";
import { Renderer } from "./renderer.ts";

export const DELETED = 1;
export const INSERTED = 2;
export const UNSEEN = 4;
export const RAISED = 8;
export const LOWERED = 16;

/** This noncharacter plus the sum of the above sets the look of what follows. */
export const LOOK_BASE = 0xfdd0;
export const FENCE = /([\ufdd0-\ufdef])/;

export class FencedRenderer extends Renderer {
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
}
