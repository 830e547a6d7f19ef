// A conversion's pieces as numbered items, each with a spot that a cursor can name.
import type { Suspended } from "../reading.ts";
import type { AsidePiece, PicturePiece, Piece, SectionPiece } from "../pieces.ts";

/** `extra` counts the unnumbered items since line `line`, and is 0 for that line itself. */
export interface Spot {
  part?: string;
  line: number;
  extra: number;
}

export interface Item extends Spot {
  /** A line's text, or what stands between lines. */
  content: string | PicturePiece | SectionPiece | AsidePiece;
  /** The section that it is in. */
  section?: SectionPiece;
  /** How much of the line earlier pages showed. `content` is the rest. */
  shown?: number;
}

export type LineItem = Item & { content: string };

export const isLine = (item: Item): item is LineItem => typeof item.content === "string";
export const isSection = (item: Item): boolean => item.content === item.section;

const LINE_END = /\r\n?|\n/g;

export class Items implements Suspended {
  /** The number of the last line so far, in the current part. */
  lastLine = 0;
  readonly #pieces: AsyncIterator<Piece>;
  readonly #pace: () => Promise<void> | undefined;
  readonly #wants: (item: Item) => boolean | "no more";
  /** Items that were made and not yet taken, the next one last. */
  #ready: Item[] = [];
  #ended = false;
  #extra = 0;
  #part?: string;
  #section?: SectionPiece;

  constructor(
    pieces: AsyncIterable<Piece>,
    pace: () => Promise<void> | undefined,
    wants: (item: Item) => boolean | "no more",
  ) {
    this.#pieces = pieces[Symbol.asyncIterator]();
    this.#pace = pace;
    this.#wants = wants;
  }

  /** The number of the last page so far, in a format that has pages. */
  get lastPage(): number | undefined {
    return this.#section?.page;
  }

  #line(line: number, content: string): Item {
    this.lastLine = line;
    this.#extra = 0;
    return { part: this.#part, line, extra: 0, content, section: this.#section };
  }

  #itemsOf(piece: Piece): Item[] {
    if (typeof piece === "string") {
      return piece.replace(/\r?\n$/, "").split(LINE_END).map((text) => this.#line(this.lastLine + 1, text));
    }
    if ("row" in piece) {
      if (!(piece.row > this.lastLine)) {
        throw new TypeError(`A format yielded row ${piece.row} after row ${this.lastLine}.`);
      }
      return [this.#line(piece.row, piece.text.replace(LINE_END, "<br>"))];
    }
    if ("section" in piece) {
      this.#section = piece;
      if (piece.part !== undefined) [this.#part, this.lastLine, this.#extra] = [piece.part, 0, 0];
    } else if (!("picture" in piece || "aside" in piece)) {
      throw new TypeError("A format yielded neither lines nor a picture.");
    }
    return [{ part: this.#part, line: this.lastLine, extra: ++this.#extra, content: piece, section: this.#section }];
  }

  /** The next item, or `undefined` at the end. */
  async next(): Promise<Item | undefined> {
    while (true) {
      const item = this.#ready.pop();
      const wanted = item && this.#wants(item);
      if (wanted === "no more") this.close();
      else if (wanted) return item;
      if (this.#ready.length) continue;
      if (this.#ended) return undefined;
      const pause = this.#pace();
      if (pause) await pause;
      const { done, value } = await this.#pieces.next();
      if (done) this.#ended = true;
      else this.#ready = this.#itemsOf(value).reverse();
    }
  }

  /** Makes these, in this order, the next items. */
  putBack(items: Item[]): void {
    this.#ready = this.#ready.concat(items.toReversed());
  }

  close(): void {
    this.#ready = [];
    if (!this.#ended) this.#pieces.return?.().catch(() => {});
    this.#ended = true;
  }
}
