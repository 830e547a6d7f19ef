import type { Address } from "./address.ts";
import type { Mark } from "./model.ts";

/** Excel starts a note with its author's name, which need not be given twice. */
export function commentMark(address: Address, written: string | undefined, text: string): Mark {
  const author = written?.trim();
  const body = author && text.startsWith(`${author}:`) ? text.slice(author.length + 1) : text;
  return { ...address, kind: "comment", author, text: body.trim() };
}
