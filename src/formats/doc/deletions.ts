// The library shows deleted text as if it still stood, so that "$100" changed to "$200" would read "$100$200".
import { itemsOf, u16, u32, type WordFile } from "./header.ts";

const PAGE = 512;
const DELETED = 0x0800;
const STRUCK = 0x0837;
/** By a property's top three bits. Zero means that a byte of length comes first. */
const OPERAND_SIZES = [1, 1, 2, 4, 2, 2, 0, 3];

/** Turns the property "deleted" into "struck through", in place, and says whether there was any. */
export function strikeDeletions(file: WordFile): boolean {
  let found = false;
  const numbers = new Set([...itemsOf(file.table("plcfBteChpx"), 4)].map(({ item }) => u32(item, 0)));
  for (const number of numbers) {
    const page = file.main.subarray(number * PAGE, (number + 1) * PAGE);
    const runs = page[PAGE - 1] ?? 0;
    for (const half of page.subarray(4 * (runs + 1), 4 * (runs + 1) + runs)) {
      const properties = page.subarray(2 * half + 1, 2 * half + 1 + (half && page[2 * half]));
      for (let at = 0; at + 2 < properties.length;) {
        const property = u16(properties, at);
        if (property === DELETED && properties[at + 2] & 1) {
          properties[at] = STRUCK & 0xff;
          found = true;
        }
        at += 2 + (OPERAND_SIZES[property >> 13] || 1 + properties[at + 2]);
      }
    }
  }
  return found;
}
