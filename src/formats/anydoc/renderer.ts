// The library's model of a document, through the same Markdown as our own mappings.
import type { Block as ModelBlock, CellSlot, Document, Inline, List, Note } from "@firecrawl/anydoc-wasm";
import type { Piece } from "../../format/pieces.ts";
import { append, type Block, indented, labelled, phrase, pictureLabel, piecesOf } from "../markdown/blocks.ts";
import { numeral } from "../markdown/numerals.ts";
import { BOLD, CODE, ITALIC, type Look, Paragraph, PLAIN, type Shape, STRIKE } from "../markdown/paragraph.ts";
import { type Cell, Table } from "../markdown/table.ts";
import type { Converted } from "./job.ts";

const SYSTEMS: Record<string, string> = { lowerAlpha: "lowerLetter", upperAlpha: "upperLetter" };

/** A format extends it to say more than the model does. */
export class Renderer {
  /** The pictures that have been given a place. */
  readonly placed: Set<Uint8Array> = new Set();
  readonly #document: Document;
  readonly #unshownNotes: Map<string | undefined, Note>;
  readonly #counts = { footnote: 0, endnote: 0 };
  readonly #sentences = new Set<string>();

  constructor(document: Document) {
    this.#document = document;
    this.#unshownNotes = new Map(document.notes.map((note) => [note.id, note]));
  }

  /** Adds a sentence to the notice. */
  note(sentence: string): void {
    this.#sentences.add(sentence);
  }

  async finish(blocks: Block[]): Promise<Converted> {
    const pieces: Piece[] = [];
    let bytes = 0;
    for await (const piece of piecesOf(blocks)) {
      pieces.push(piece);
      bytes += typeof piece === "string" ? 2 * piece.length : "picture" in piece ? piece.picture.length : 0;
    }
    return { pieces, notes: [...this.#sentences], bytes };
  }

  blocks(blocks: ModelBlock[] = this.#document.blocks, shape: Shape = {}): Block[] {
    return blocks.flatMap((block) => this.block(block, shape));
  }

  protected block(block: ModelBlock, shape: Shape): Block[] {
    if (block.list) return this.#list(block.list);
    if (block.blocks) return this.blocks(block.blocks, { kind: "quote" });
    if (block.table) {
      const table = new Table(this);
      return block.table.grid.flatMap((row) => table.row(row.map((slot, column) => this.#cell(slot, column))));
    }
    const paragraph = new Paragraph();
    if (block.kind === "math") paragraph.add(`$$${block.text}$$`, PLAIN);
    else this.text(paragraph, block.kind === "rule" ? "---" : block.text ?? "", PLAIN);
    this.#inlines(paragraph, block.content, PLAIN);
    return paragraph.blocks({ ...shape, heading: block.level, kind: block.kind === "codeBlock" ? "code" : shape.kind });
  }

  protected text(paragraph: Paragraph, text: string, look: Look): void {
    paragraph.add(text, look);
  }

  protected reference(paragraph: Paragraph, { kind, blocks }: Note): void {
    const label = `[^${numeral(++this.#counts[kind], kind === "footnote" ? "decimal" : "lowerRoman")}]`;
    paragraph.add(label, PLAIN);
    append(paragraph.attached, labelled(`${label}:`, this.blocks(blocks)));
  }

  #cell({ cell, originCol = 0 }: CellSlot, column: number): Cell {
    return cell ? this.blocks(cell.blocks) : originCol < column ? "left" : "above";
  }

  #list({ marker: system, start, items }: List): Block[] {
    return items.flatMap(({ blocks, markerLabel }, index) => {
      const number = markerLabel?.replace(/\s+/g, " ").trim() ??
        `${numeral(start + index, SYSTEMS[system] ?? system)}.`;
      const lead = blocks[0]?.content ? 1 : 0;
      return [
        ...this.blocks(blocks.slice(0, lead), { marker: system === "bullet" ? "-" : number }),
        ...indented(this.blocks(blocks.slice(lead)), "  "),
      ];
    });
  }

  #inlines(paragraph: Paragraph, inlines: Inline[] | undefined, look: Look): void {
    for (const inline of inlines ?? []) {
      const { kind, text = "", style, target } = inline;
      if (kind === "text") {
        const marks = (style?.bold ? BOLD : 0) | (style?.italic ? ITALIC : 0) | (style?.strike ? STRIKE : 0) |
          (style?.code ? CODE : 0);
        this.text(paragraph, text, { ...look, style: marks });
      } else if (kind === "link") {
        this.#inlines(paragraph, inline.content, {
          ...look,
          link: target?.kind === "anchor" ? undefined : target?.value,
        });
      } else if (kind === "image") this.#picture(paragraph, inline, look);
      else if (kind === "lineBreak") paragraph.add("\n", look);
      else if (kind === "math") paragraph.add(`$${text}$`, look);
      else if (kind === "checkbox") paragraph.add(inline.checked ? "☒ " : "☐ ", look);
      else if (kind === "noteRef") {
        const note = this.#unshownNotes.get(inline.noteId);
        if (this.#unshownNotes.delete(inline.noteId)) this.reference(paragraph, note!);
      }
    }
  }

  #picture(paragraph: Paragraph, { alt, source }: Inline, look: Look): void {
    const asset = this.#document.assets[source?.assetId ?? -1];
    if (!asset) {
      const what = source?.url ? `picture at ${phrase(source.url, 500)}, not fetched` : "picture that cannot be shown";
      return paragraph.add(pictureLabel(alt, what), look);
    }
    if (this.placed.has(asset.data)) return paragraph.add(pictureLabel(alt, "picture shown earlier"), look);
    this.placed.add(asset.data);
    paragraph.add(pictureLabel(alt), look);
    paragraph.attached.push({ picture: asset.data });
  }
}
