// Names binary formats by their signatures.
import { filetypename } from "magic-bytes.js";
import { ReadError } from "../../base/errors.ts";
import { quote } from "../../base/quote.ts";
import type { Reading } from "../../format/reading.ts";

const NEXT_STEPS = {
  image: "Convert it to a format that this tool lists, or to text, and read that.",
  document: "Convert it to text and read that.",
  archive: "Unpack it and read the files inside.",
  other: "Use a program made for that format.",
};

type FormatFamily = keyof typeof NEXT_STEPS;

/** By the signature library's names. Its others are too short to tell from text, or too rare to need a name. */
const UNSUPPORTED: Record<FormatFamily, Record<string, string>> = {
  image: {
    png: "a PNG image",
    jpg: "a JPEG image",
    gif: "a GIF image",
    webp: "a WebP image",
    heif: "a HEIC image",
    avif: "an AVIF image",
    tif: "a TIFF image",
    bmp: "a BMP image",
    psd: "a Photoshop image",
    ico: "an ICO icon",
  },
  document: {
    pdf: "a PDF",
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

/** Where formats share a signature, as Word's and ZIP's do, the extension picks among them. */
function unsupportedFormatOf(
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

export function read({ source, probe }: Reading): Promise<never> {
  const known = unsupportedFormatOf(source.head, probe.extension);
  const subject = source.name.endsWith(probe.name)
    ? quote(source.name)
    : `${quote(probe.name)} in ${quote(source.name)}`;
  if (!known) throw new ReadError("binary_file", `${subject} is binary data, not text. Inspect it with file or xxd.`);
  const message = `${subject} is ${known.name}, which this tool does not read. ${NEXT_STEPS[known.family]}`;
  throw new ReadError("unsupported_format", message);
}
