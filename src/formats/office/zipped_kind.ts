import { ReadError } from "../../base/errors.ts";
import type { Probe } from "../../format/format.ts";
import { openPackage, type Package } from "../ooxml/package.ts";
import { attribute } from "../ooxml/tree.ts";
import { openZip } from "../zip/entries.ts";
import type { ZippedKind } from "./kind.ts";

const MEDIA_TYPES: [RegExp, ZippedKind][] = [
  [/wordprocessingml|ms-word/, "docx"],
  [/sheet\.binary/, "xlsb"],
  [/spreadsheetml|ms-excel/, "xlsx"],
  [/presentationml|ms-powerpoint/, "pptx"],
  [/opendocument\.text/, "odt"],
  [/opendocument\.spreadsheet/, "ods"],
  [/opendocument\.presentation/, "odp"],
  [/^application\/epub\+zip/, "epub"],
];

const USUAL_MAIN_PARTS: Record<string, ZippedKind> = {
  "word/document.xml": "docx",
  "xl/workbook.xml": "xlsx",
  "xl/workbook.bin": "xlsb",
  "ppt/presentation.xml": "pptx",
};

const OFFICE_EXTENSION = /^(do[ct][xm]|xl[st][xm]|xlsb|p(pt|ot|ps)[xm]|o[dt][tsp]|epub)$/;
/** Every package has one of these files. Most zips have neither, and are spared the indexing of their names. */
const SIGN = /^\/?(_rels[\\/]\.rels|mimetype)$/i;
const LONGEST_SIGN = 12;
const LONGEST_MEDIA_TYPE = 200;

/** What a zip holds. A damaged one is left to be read as an archive, unless its name says that it is a document. */
export async function zippedKind(probe: Probe): Promise<ZippedKind | undefined> {
  try {
    const { entries } = await openZip(probe.file, probe);
    if (!entries.some(({ name }) => name.length <= LONGEST_SIGN && SIGN.test(name))) return undefined;
    const parts = await openPackage(probe.file, probe);
    const main = await parts.main();
    if (main && Object.hasOwn(USUAL_MAIN_PARTS, main)) return USUAL_MAIN_PARTS[main];
    const type = main ? await contentType(parts, main) : await declaredType(parts);
    return MEDIA_TYPES.find(([pattern]) => pattern.test(type))?.[1];
  } catch (error) {
    const unreadable = error instanceof ReadError &&
      /^(invalid_document|document_password|unsupported_format)$/.test(error.code);
    if (!unreadable || OFFICE_EXTENSION.test(probe.extension)) throw error;
  }
}

async function contentType(parts: Package, path: string): Promise<string> {
  const types = (await parts.tree("[Content_Types].xml"))?.children ?? [];
  const type = types.find((each) => attribute(each, "PartName")?.toLowerCase() === `/${path.toLowerCase()}`) ??
    types.find((each) => path.endsWith(`.${attribute(each, "Extension")}`));
  return attribute(type, "ContentType") ?? "";
}

/** OpenDocument and EPUB name their type in a file of its own. */
async function declaredType(parts: Package): Promise<string> {
  const size = parts.sizeOf("mimetype");
  return size && size <= LONGEST_MEDIA_TYPE ? new TextDecoder().decode(await parts.bytes("mimetype")) : "";
}
