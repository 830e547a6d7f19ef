// The table of strings that cells refer to by index. It is read only as far as the highest index asked for.
import { invalidDocument, overLimit } from "../../format/failures.ts";
import type { Package } from "../ooxml/package.ts";
import { scanXml } from "../ooxml/xml.ts";

/** Strings are joined in blocks, which take a fraction of the memory that so many small ones would. */
const BLOCK = 256;

/** Characters that XML cannot hold are written as `_x000D_`. */
export function unescapeText(text: string): string {
  if (!text.includes("_x")) return text;
  return text.replace(/_x([\dA-Fa-f]{4})_/g, (_, code) => String.fromCharCode(parseInt(code, 16)));
}

export class SharedStrings {
  readonly #blocks: { text: string; ends: Uint32Array }[] = [];
  /** Those read since the last full block. */
  #loose: string[] = [];
  #heldBytes = 0;
  readonly #limit: number;
  readonly #steps?: AsyncGenerator<number>;

  constructor(parts: Package, path: string | undefined) {
    this.#limit = parts.context.limits.maxHeldBytes;
    if (path === undefined || parts.sizeOf(path) === undefined) return;
    let text = "", inText = false, inPhonetic = false;
    this.#steps = scanXml(parts.xml(path), {
      open(name) {
        if (name === "x:t") inText = !inPhonetic;
        else if (name === "x:rPh") inPhonetic = true;
      },
      text: (more) => {
        if (inText && (text += more).length > this.#limit) throw overLimit("maxHeldBytes", this.#limit);
      },
      close: (name) => {
        inText = false;
        if (name === "x:rPh") inPhonetic = false;
        if (name !== "x:si") return;
        this.#add(unescapeText(text));
        text = "";
      },
    });
  }

  /** Reads on until `get` can give this index. */
  async reach(index: number): Promise<void> {
    while (index >= this.#blocks.length * BLOCK + this.#loose.length) {
      if (!this.#steps || (await this.#steps.next()).done) throw invalidDocument("a cell's text is missing");
    }
  }

  get(index: number): string {
    const block = this.#blocks[Math.floor(index / BLOCK)];
    const at = index % BLOCK;
    return block ? block.text.slice(at > 0 ? block.ends[at - 1] : 0, block.ends[at]) : this.#loose[at];
  }

  async close(): Promise<void> {
    await this.#steps?.return(undefined);
  }

  #add(text: string): void {
    this.#heldBytes += text.length + Uint32Array.BYTES_PER_ELEMENT;
    if (this.#heldBytes > this.#limit) throw overLimit("maxHeldBytes", this.#limit);
    if (this.#loose.push(text) < BLOCK) return;
    let end = 0;
    this.#blocks.push({
      text: this.#loose.join(""),
      ends: Uint32Array.from(this.#loose, ({ length }) => end += length),
    });
    this.#loose = [];
  }
}
