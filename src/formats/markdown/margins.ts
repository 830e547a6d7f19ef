import { type Block, labelled } from "./blocks.ts";

const PAGE_NUMBER = /^[\s*|–-]*(\d{1,3}( ?\/ ?\d{1,3})?[\s*|–-]*)?$/;

/** Headers, footers and the like, which a person sees on every page and a model needs once. */
export class Margins {
  readonly #given = new Set<string>();

  /** The blocks under a label, unless they were given before or are only a page number. */
  once(label: string, blocks: Block[]): Block[] {
    if (blocks.every((block) => typeof block === "string")) {
      const text = blocks.join("\n");
      if (PAGE_NUMBER.test(text) || this.#given.has(text)) return [];
      this.#given.add(text);
    }
    return labelled(`[${label}]`, blocks);
  }
}
