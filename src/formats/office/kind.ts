// Tells office files apart by their content. Every read passes through here, so all but the signatures loads later.
import type { Probe } from "../../format/format.ts";
import { hasSignature } from "../gzip/signature.ts";

export type ZippedKind = "docx" | "xlsx" | "xlsb" | "pptx" | "odt" | "ods" | "odp" | "epub";
export type CompoundKind = "doc" | "xls" | "ppt" | "msg";
export type OfficeKind = ZippedKind | CompoundKind;

const ZIP = "PK\x03\x04";
const COMPOUND = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1";

export const isCompound = (head: Uint8Array): boolean => hasSignature(head, COMPOUND);

/** A `detect` for one kind. An encrypted package hides its kind, so it is `document_password` from here. */
export function detects(kind: OfficeKind): (probe: Probe) => boolean | Promise<boolean> {
  return (probe) => {
    if (!hasSignature(probe.head, ZIP) && !isCompound(probe.head)) return false;
    return probe.once("office kind", () => kindOf(probe)).then((found) => found === kind);
  };
}

async function kindOf(probe: Probe): Promise<OfficeKind | undefined> {
  if (hasSignature(probe.head, ZIP)) return await (await import("./zipped_kind.ts")).zippedKind(probe);
  return await (await import("./compound_kind.ts")).compoundKind(probe);
}
