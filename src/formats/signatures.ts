// Names binary formats by their signatures. Nothing here loads for plain UTF-8.
import { filetypename } from "magic-bytes.js";
import type { FormatFamily } from "../base/failures.ts";

export type RasterFormat = "png" | "jpeg" | "gif" | "webp";

const RASTERS: Record<string, RasterFormat> = { png: "png", jpg: "jpeg", gif: "gif", webp: "webp" };

/** By the signature library's names. Its others are too short to tell from text, or too rare to need a name. */
const UNSUPPORTED: Record<FormatFamily, Record<string, string>> = {
  image: {
    heif: "a HEIC image",
    avif: "an AVIF image",
    tif: "a TIFF image",
    bmp: "a BMP image",
    psd: "a Photoshop image",
    ico: "an ICO icon",
  },
  document: {
    docx: "a Word document",
    xlsx: "an Excel workbook",
    pptx: "a PowerPoint presentation",
    odt: "an OpenDocument text",
    ods: "an OpenDocument spreadsheet",
    odp: "an OpenDocument presentation",
    doc: "a Word or other Microsoft Office document",
    xls: "an Excel workbook",
    ppt: "a PowerPoint presentation",
  },
  archive: {
    zip: "a ZIP archive",
    gz: "a gzip archive",
    bz2: "a bzip2 archive",
    xz: "an xz archive",
    "7z": "a 7-Zip archive",
    rar: "a RAR archive",
    tar: "a tar archive",
  },
  other: {
    sqlite: "an SQLite database",
    mp4: "an MP4 video",
    mov: "a QuickTime video",
    mkv: "a Matroska or WebM video",
    avi: "an AVI video",
    mp3: "MP3 audio",
    wav: "WAV audio",
    flac: "FLAC audio",
    ogg: "Ogg audio or video",
    otf: "an OpenType font",
    ttf: "a TrueType font",
    woff: "a WOFF font",
    woff2: "a WOFF2 font",
  },
};

export function rasterFormatOf(head: Uint8Array): RasterFormat | undefined {
  return filetypename(head).map((type) => RASTERS[type]).find(Boolean);
}

/** Where formats share a signature, as Word's and ZIP's do, the extension picks among them. */
export function unsupportedFormatOf(
  head: Uint8Array,
  extension: string,
): { name: string; family: FormatFamily } | undefined {
  const types = filetypename(head);
  for (const type of types.includes(extension) ? [extension, ...types] : types) {
    for (const [family, names] of Object.entries(UNSUPPORTED)) {
      if (names[type]) return { name: names[type], family: family as FormatFamily };
    }
  }
}
