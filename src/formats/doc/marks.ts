// The library shows deleted and raised text as if it were plain, so that "$100" changed to "$200" would read
// "$100$200". It does report text that is struck through, so those properties are rewritten as that one.
import { Buffer } from "node:buffer";
import { asBuffer } from "../../base/bytes.ts";
import { isSymbolFont } from "../ooxml/symbols.ts";
import { itemsOf, u16, u32, type WordFile } from "./header.ts";

const PAGE = 512;
const [DELETED, STRUCK, TWICE_STRUCK, RAISED] = [0x0800, 0x0837, 0x2a53, 0x2a48];
const [FONT, SYMBOL] = [0x4a4f, 0x6a09];
const FONT_NAME_AT = 40;
/** By a property's top three bits. Zero means that a byte of length comes first. */
const OPERAND_SIZES = [1, 1, 2, 4, 2, 2, 0, 3];

/** Each property that is set on some run of text: its code and then its operand, in the file's own memory. */
function* propertiesOf(file: WordFile): Generator<Uint8Array> {
  const numbers = new Set([...itemsOf(file.table("plcfBteChpx"), 4)].map(({ item }) => u32(item, 0)));
  for (const number of numbers) {
    const page = file.main.subarray(number * PAGE, (number + 1) * PAGE);
    const runs = page[PAGE - 1] ?? 0;
    for (const half of page.subarray(4 * (runs + 1), 4 * (runs + 1) + runs)) {
      const properties = page.subarray(2 * half + 1, 2 * half + 1 + (half && page[2 * half]));
      for (let at = 0; at + 2 < properties.length;) {
        const size = 2 + (OPERAND_SIZES[u16(properties, at) >> 13] || 1 + properties[at + 2]);
        yield properties.subarray(at, at += size);
      }
    }
  }
}

const bytesOf = (code: number): number[] => [code & 255, code >> 8];

/**
 * Rewrites the file in place, and says what is now struck through. Raised text is, only if nothing else could be taken
 * for it; otherwise it is `unmarked`.
 */
export function strikeMarks(file: WordFile): { struck?: "deleted" | "raised"; unmarked: boolean } {
  const found = new Map<number, Uint8Array[]>([DELETED, STRUCK, TWICE_STRUCK, RAISED].map((code) => [code, []]));
  for (const property of propertiesOf(file)) if (property[2] & 1) found.get(u16(property, 0))?.push(property);
  const styles = asBuffer(file.table("stshf"));
  const hasStruck = [STRUCK, TWICE_STRUCK].some((code) =>
    found.get(code)!.length > 0 || [0x01, 0x81].some((on) => styles.includes(Buffer.of(...bytesOf(code), on)))
  );
  const [deleted, raised] = [found.get(DELETED)!, found.get(RAISED)!];
  const struck = deleted.length ? "deleted" : raised.length && !hasStruck ? "raised" : undefined;
  for (const property of struck === "raised" ? raised : deleted) property.set(bytesOf(STRUCK));
  return { struck, unmarked: raised.length > 0 && struck !== "raised" };
}

/** Whether some text is in a symbol font, whose signs the library does not know. */
export function hasSymbols(file: WordFile): boolean {
  const table = asBuffer(file.table("sttbfFfn"));
  const fonts: string[] = [];
  for (let at = 4; at < table.length; at += 1 + table[at]) {
    fonts.push(table.toString("utf16le", at + FONT_NAME_AT, at + 1 + table[at]).split("\0")[0]);
  }
  for (const property of propertiesOf(file)) {
    const code = u16(property, 0);
    if (code === SYMBOL || code === FONT && isSymbolFont(fonts[u16(property, 2)])) return true;
  }
  return false;
}
