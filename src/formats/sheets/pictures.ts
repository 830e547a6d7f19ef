import type { Package } from "../ooxml/package.ts";
import { noneIfDamaged } from "../ooxml/picture.ts";
import type { Mark } from "./model.ts";

export type StoredPicture = Pick<Mark, "text" | "picture">;

/** A picture of the package with its description. One that cannot be had never keeps the cells from being read. */
export function storedPicture(parts: Package, path: string | undefined, text: string): StoredPicture {
  const size = path && parts.sizeOf(path);
  if (!size) return { text: `${text} (not stored in the file)` };
  if (size > parts.context.limits.maxHeldBytes) return { text: `${text} (over the limit maxHeldBytes, not shown)` };
  return { text, picture: () => parts.bytes(path).catch(noneIfDamaged) };
}
