// Writes small PDFs.
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";

const latin1 = (text) => Buffer.from(text, "latin1");
const md5 = (...parts) => createHash("md5").update(Buffer.concat(parts)).digest();

function rc4(key, data) {
  const state = Array.from({ length: 256 }, (_, index) => index);
  const swap = (a, b) => [state[a], state[b]] = [state[b], state[a]];
  for (let i = 0, j = 0; i < 256; i++) swap(i, j = (j + state[i] + key[i % key.length]) % 256);
  let [i, j] = [0, 0];
  return Buffer.from(data).map((byte) => {
    swap(i = (i + 1) % 256, j = (j + state[i]) % 256);
    return byte ^ state[(state[i] + state[j]) % 256];
  });
}

/** The standard security handler, revision 2. */
function encryption(password) {
  const pad = Buffer.from("28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a", "hex");
  const padded = (text) => Buffer.concat([latin1(text), pad]).subarray(0, 32);
  const owner = rc4(md5(padded("owner")).subarray(0, 5), padded(password));
  const key = md5(padded(password), owner, Buffer.from("fcffffff", "hex"), latin1("id")).subarray(0, 5);
  return {
    dictionary: `<</Filter/Standard/V 1/R 2/P -4/O<${owner.toString("hex")}>/U<${rc4(key, pad).toString("hex")}>>>`,
    encrypt: (number, data) => rc4(md5(key, Buffer.from([number, number >> 8, 0, 0, 0])).subarray(0, 10), data),
  };
}

const FONTS = `/F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>
/JA<</Type/Font/Subtype/Type0/BaseFont/MS-Mincho/Encoding/UniJIS-UCS2-H/DescendantFonts[<</Type/Font
/Subtype/CIDFontType2/BaseFont/MS-Mincho/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>
/FontDescriptor<</Type/FontDescriptor/FontName/MS-Mincho/Flags 6/FontBBox[0 -140 1000 860]/ItalicAngle 0
/Ascent 860/Descent -140/CapHeight 700/StemV 80>>>>]>>`;
const VERTICAL_FONT = FONTS.slice(FONTS.indexOf("/JA")).replace("/JA", "/JV").replace("UCS2-H", "UCS2-V");
const TYPEWRITER_FONT = "/CO<</Type/Font/Subtype/Type1/BaseFont/Courier>>";
/** Its codes from `a` on are the Hebrew letters. */
const HEBREW_FONT = `/HE<</Type/Font/Subtype/Type1/BaseFont/Helvetica/FirstChar 32/LastChar 126
/Widths[${"500 ".repeat(95)}]/Encoding<</Differences[97${
  Array.from({ length: 26 }, (_, index) => `/uni0${(0x5d0 + index).toString(16).toUpperCase()}`).join("")
}]>>>>`;

/** Lines of text from the top of a Letter page. */
export const lines = (texts, size = 12) =>
  `BT /F1 ${size} Tf ${size * 1.2} TL 40 760 Td ${texts.map((text) => `(${text}) '`).join(" ")} ET`;

/** Lines in a Japanese font that the file does not embed. */
export const japanese = (texts, size = 40) =>
  `BT /JA ${size} Tf ${size * 1.2} TL 40 760 Td ${
    texts.map((text) => `<${Buffer.from(text, "utf16le").swap16().toString("hex")}> '`).join(" ")
  } ET`;

/** Red and green above blue and white, over a Letter page. */
export const QUADRANTS = "0.86 0 0 rg 0 396 306 396 re f 0 0.7 0 rg 306 396 306 396 re f 0 0 0.86 rg 0 0 306 396 re f";

/**
 * A page is its content, or `{ content, extra, photo, field, widgets, form }`: more entries for its dictionary, a JPEG
 * with its size to fill it, the value of a large form field, the entries of other fields, and the content of `/Fm`.
 * Content may be in the layers `/On` and `/Off`. `padding` adds an unused stream of that many bytes, and `font` embeds
 * a TrueType file in place of Helvetica. A bookmark is `[title, page, { children, top }]`, `catalog` is more entries
 * for that dictionary, and `attached` is files by name.
 */
export function pdf(pages, { password, outline = [], padding = 0, font, catalog = "", attached = {} } = {}) {
  const security = password === undefined ? undefined : encryption(password);
  const objects = [null, null];
  const add = (...parts) => `${objects.push(parts)} 0 R`;
  const stream = (entries, data) =>
    add(
      `<<${entries}/Length ${data.length}>>stream\n`,
      security?.encrypt(objects.length + 1, data) ?? data,
      "\nendstream",
    );

  const embedded = font && `/TrueType/BaseFont/Embedded/Encoding/WinAnsiEncoding/FirstChar 32/LastChar 126
/Widths[${"560 ".repeat(95)}]/FontDescriptor<</Type/FontDescriptor/FontName/Embedded/Flags 32/FontFile2 ${
  stream("", font)
}>>`;
  const fonts = embedded ? FONTS.replace("/Type1/BaseFont/Helvetica", embedded) : FONTS;
  const fields = [];
  const kids = pages.map((page) => {
    const { content = "", extra = "", photo, field, widgets = [], form } = typeof page === "string"
      ? { content: page }
      : page;
    const image = photo && stream(
      `/Subtype/Image/Width ${photo.width}/Height ${photo.height}/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/DCTDecode${
        photo.extra ?? ""
      }`,
      photo.bytes,
    );
    const own = [...widgets, ...field ? [`/FT/Tx/T(a)/V(${field})/Rect[0 396 612 792]/DA(/F1 200 Tf 0 g)`] : []]
      .map((entries) => add(`<</Type/Annot/Subtype/Widget/F 4${entries}>>`));
    fields.push(...own);
    const contents = stream("", latin1((photo ? `q ${photo.matrix ?? "612 0 0 792 0 0"} cm /Im Do Q ` : "") + content));
    const used = Object.entries({ "/JV": VERTICAL_FONT, "/HE": HEBREW_FONT, "/CO": TYPEWRITER_FONT })
      .flatMap(([name, entry]) => content.includes(name) || form?.includes(name) ? [entry] : []);
    let resources = `/Font<<${fonts}${used.join("")}>>`;
    if (image) resources += `/XObject<</Im ${image}>>`;
    if (form) resources += `/XObject<</Fm ${stream("/Subtype/Form/BBox[0 0 612 792]", latin1(form))}>>`;
    if (content.includes("/OC")) {
      const [on, off] = ["On", "Off"].map((name) => add(`<</Type/OCG/Name(${name})>>`));
      resources += `/Properties<</On ${on}/Off ${off}>>`;
      catalog += `/OCProperties<</OCGs[${on} ${off}]/D<</OFF[${off}]>>>>`;
    }
    const box = extra.includes("MediaBox") ? "" : "/MediaBox[0 0 612 792]";
    const annotations = own.length ? `/Annots[${own.join(" ")}]` : "";
    return add(
      `<</Type/Page/Parent 2 0 R${box}${extra}${annotations}/Resources<<${resources}>>/Contents ${contents}>>`,
    );
  });
  const firstOf = (bookmarks) =>
    bookmarks.reduceRight((next, [title, page, { children = [], top } = {}]) => {
      const links = `${next ? `/Next ${next}` : ""}${children.length ? `/First ${firstOf(children)}` : ""}`;
      return add(`<</Title(${title})/Dest[${kids[page - 1]}${top ? `/XYZ 0 ${top} 0` : "/Fit"}]${links}>>`);
    }, undefined);
  const first = firstOf(outline);
  // These names lie in the catalog, which is object 1.
  const named = (name) => `<${(security?.encrypt(1, latin1(name)) ?? latin1(name)).toString("hex")}>`;
  const files = Object.entries(attached).map(([name, text]) =>
    `${named(name)}<</F${named(name)}/EF<</F ${stream("", latin1(text))}>>>>`
  );
  if (files.length) catalog += `/Names<</EmbeddedFiles<</Names[${files.join("")}]>>>>`;
  if (padding) stream("", Buffer.alloc(padding));
  const form = fields.length
    ? `/AcroForm<</Fields[${fields.join(" ")}]/NeedAppearances true/DR<</Font<<${FONTS}>>>>>>`
    : "";
  objects[0] = [
    `<</Type/Catalog/Pages 2 0 R${first ? `/Outlines ${add(`<</First ${first}>>`)}` : ""}${form}${catalog}>>`,
  ];
  objects[1] = [`<</Type/Pages/Count ${kids.length}/Kids[${kids.join(" ")}]>>`];
  const encrypt = security ? `/Encrypt ${add(security.dictionary)}/ID[(id)(id)]` : "";

  const parts = [];
  let size = 0;
  const write = (part) => size += parts[parts.push(typeof part === "string" ? latin1(part) : part) - 1].length;
  write("%PDF-1.4\n");
  const table = objects.map((body, index) => {
    const entry = `${String(size).padStart(10, "0")} 00000 n \n`;
    [`${index + 1} 0 obj\n`, ...body, "\nendobj\n"].forEach(write);
    return entry;
  });
  write(
    `xref\n0 ${table.length + 1}\n0000000000 65535 f \n${table.join("")}` +
      `trailer\n<</Size ${table.length + 1}/Root 1 0 R${encrypt}>>\nstartxref\n${size}\n%%EOF\n`,
  );
  return Buffer.concat(parts);
}

export const numberedPages = (count) =>
  Array.from({ length: count }, (_, index) => lines([`This is page ${index + 1}`]));

/** Each `[x, y, text, size]` as its own text object, in this order. */
export const placed = (items) =>
  items.map(([x, y, text, size = 10]) => `BT /F1 ${size} Tf ${x} ${y} Td (${text}) Tj ET`).join("\n");

/** The cells of `rows` for `placed`, row by row, with each column at its `x`. Empty ones are left out. */
export const grid = (rows, xs, top = 700) =>
  rows.flatMap((cells, row) => cells.flatMap((text, column) => text ? [[xs[column], top - 14 * row, text]] : []));
