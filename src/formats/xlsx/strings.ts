// The table of strings that cells refer to by index. It is read only as far as the highest index asked for.
import { invalidDocument, overLimit } from "../../format/failures.ts";
import type { FileContext } from "../../format/format.ts";
import type { Package } from "../ooxml/package.ts";
import { scanXml } from "../ooxml/xml.ts";
import { STRINGS, withRunsTaken } from "./runs.ts";
import { decoded } from "./usual_rows.ts";

/** Strings are joined in blocks, which take a fraction of the memory that so many small ones would. */
const BLOCK = 256;
/** Plain text, which needs no parser. */
const USUAL_ITEM = /<si><t(?: xml:space="preserve")?>([^<]*)<\/t><\/si>/y;

/** Characters that XML cannot hold are written as `_x000D_`. */
export function unescapeText(text: string): string {
  if (!text.includes("_x")) return text;
  return text.replace(/_x([\dA-Fa-f]{4})_/g, (_, code) => String.fromCharCode(parseInt(code, 16)));
}

interface Block {
  text: string;
  ends: Uint32Array;
}

const bytesOfBlock = ({ text, ends }: Block): number => text.length + ends.byteLength;

export class SharedStrings {
  readonly #blocks: Block[];
  /** Those read since the last full block. */
  #loose: string[] = [];
  #heldBytes: number;
  /** How many strings an earlier call left in blocks, and how many the parser has passed. */
  readonly #recalled: number;
  #parsed = 0;
  readonly #context: FileContext;
  readonly #limit: number;
  readonly #steps?: AsyncGenerator<number>;

  constructor(parts: Package, path: string | undefined) {
    this.#context = parts.context;
    this.#blocks = [...this.#context.recall<Block[]>("shared strings") ?? []];
    this.#recalled = this.#blocks.length * BLOCK;
    this.#heldBytes = this.#blocks.reduce((sum, block) => sum + bytesOfBlock(block), 0);
    this.#limit = parts.context.limits.maxHeldBytes;
    if (path === undefined || parts.sizeOf(path) === undefined) return;
    let text = "", inItem = false, inText = false, inPhonetic = false;
    const closeItem = (): void => {
      if (inItem) this.#add(text);
      inItem = false;
    };
    const takeUsual = (run: string): number => {
      closeItem();
      let done = 0;
      for (let item; (USUAL_ITEM.lastIndex = done, item = USUAL_ITEM.exec(run)); done = USUAL_ITEM.lastIndex) {
        this.#add(decoded(item[1]));
      }
      return done;
    };
    this.#steps = scanXml(withRunsTaken(parts.xml(path), STRINGS, takeUsual), {
      open(name) {
        if (name === "x:si") [text, inItem] = ["", true];
        else if (name === "x:t") inText = !inPhonetic;
        else if (name === "x:rPh") inPhonetic = true;
      },
      text: (more) => {
        if (inText && (text += more).length > this.#limit) throw overLimit("maxHeldBytes", this.#limit);
      },
      close: (name) => {
        inText = false;
        if (name === "x:rPh") inPhonetic = false;
        if (name === "x:si") closeItem();
      },
    });
  }

  /** Reads on until `get` can give this index. */
  async reach(index: number): Promise<void> {
    if (index < this.#blocks.length * BLOCK + this.#loose.length) return;
    // To go past what was kept means parsing from the start, so it goes twice as far to make that rare.
    const isShort = (): boolean => this.#parsed < 2 * this.#recalled && this.#heldBytes < this.#limit / 2;
    while (this.#parsed <= index || isShort()) {
      if (!this.#steps || (await this.#steps.next()).done) break;
    }
    if (this.#parsed <= index) throw invalidDocument("a cell's text is missing");
    this.#context.keep("shared strings", [...this.#blocks], this.#heldBytes);
  }

  get(index: number): string {
    const block = this.#blocks[Math.floor(index / BLOCK)];
    const at = index % BLOCK;
    return block ? block.text.slice(at > 0 ? block.ends[at - 1] : 0, block.ends[at]) : this.#loose[at];
  }

  async close(): Promise<void> {
    await this.#steps?.return(undefined);
  }

  #add(written: string): void {
    if (this.#parsed++ < this.#recalled) return;
    const text = unescapeText(written);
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
