// Tells office files apart by their content. Every read passes through here, so all but the signatures loads later.
import type { Probe } from "../../format/format.ts";

export type ZippedKind = "docx" | "xlsx" | "xlsb" | "pptx" | "odt" | "ods" | "odp" | "epub";
export type CompoundKind = "doc" | "xls" | "ppt" | "msg";
export type OfficeKind = ZippedKind | CompoundKind;

const ZIP = [0x50, 0x4b, 3, 4];
const COMPOUND = [0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1, 0x1a, 0xe1];

const startsWith = (head: Uint8Array, signature: number[]): boolean =>
  head[0] === signature[0] && signature.every((byte, at) => head[at] === byte);

export const isCompound = (head: Uint8Array): boolean => startsWith(head, COMPOUND);

/** A `detect` for one kind. An encrypted package hides its kind, so it is `document_password` from here. */
export function detects(kind: OfficeKind): (probe: Probe) => boolean | Promise<boolean> {
  return (probe) => {
    if (!startsWith(probe.head, ZIP) && !isCompound(probe.head)) return false;
    return probe.once("office kind", () => kindOf(probe)).then((found) => found === kind);
  };
}

async function kindOf(probe: Probe): Promise<OfficeKind | undefined> {
  if (startsWith(probe.head, ZIP)) return await (await import("./zipped_kind.ts")).zippedKind(probe);
  return await (await import("./compound_kind.ts")).compoundKind(probe);
}
