// Workbooks written by hand, so that a test can say exactly what is in the file.
import { zip } from "./zip.js";

const MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const RELATED = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml";
const DRAWING = "http://schemas.openxmlformats.org/drawingml/2006";

export const NAMESPACES = `xmlns="${MAIN}" xmlns:r="${RELATED}" xmlns:a="${DRAWING}/main" ` +
  `xmlns:c="${DRAWING}/chart" xmlns:xdr="${DRAWING}/spreadsheetDrawing"`;

/** A part of relationships, from `{ id: [type, target] }`. */
export function relationships(entries) {
  const each = Object.entries(entries).map(([id, [type, target]]) => {
    const mode = target.includes(":") ? ' TargetMode="External"' : "";
    return `<Relationship Id="${id}" Type="${RELATED}/${type}" Target="${target}"${mode}/>`;
  });
  return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${
    each.join("")
  }</Relationships>`;
}

/** A row from column A on. A value is a number, a text, `null` for a gap, or the XML of a cell. */
export function row(number, values, attributes = "") {
  const cells = values.map((value, index) => {
    const address = String.fromCharCode(65 + index) + number;
    if (value === null) return "";
    if (typeof value === "number") return `<c r="${address}"><v>${value}</v></c>`;
    return value.startsWith("<c") ? value : `<c r="${address}" t="inlineStr"><is><t>${value}</t></is></c>`;
  });
  return `<row r="${number}"${attributes}>${cells.join("")}</row>`;
}

/**
 * The parts of a workbook. A sheet is `{ name, rows, before, after, state, related }`, where `before` and `after` are
 * XML around the rows. Style 1 is the first of `formats`, which are patterns or the numbers of built-in ones.
 */
export function workbookParts(sheets, { strings = [], formats = [], before = "", after = "", related, parts } = {}) {
  const listed = sheets.map(({ name, state = "visible" }, i) =>
    `<sheet name="${name ?? `S${i + 1}`}" state="${state}" r:id="s${i}"/>`
  );
  const patterns = formats.map((code, i) =>
    `<numFmt numFmtId="${164 + i}" formatCode="${String(code).replaceAll('"', "&quot;")}"/>`
  );
  const styles = [0, ...formats].map((code, i) => `<xf numFmtId="${typeof code === "number" ? code : 163 + i}"/>`);
  const items = strings.map((text) => `<si>${text.startsWith("<") ? text : `<t>${text}</t>`}</si>`);
  const types = [
    ["workbook", "sheet.main"],
    ["strings", "sharedStrings"],
    ["styles", "styles"],
    ...sheets.map((_, i) => [`sheet${i}`, "worksheet"]),
  ]
    .map(([name, type]) => `<Override PartName="/xl/${name}.xml" ContentType="${MEDIA_TYPE}.${type}+xml"/>`);
  return {
    "[Content_Types].xml": `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">${
      types.join("")
    }</Types>`,
    "_rels/.rels": relationships({ main: ["officeDocument", "xl/workbook.xml"] }),
    "xl/workbook.xml": `<workbook ${NAMESPACES}>${before}<sheets>${listed.join("")}</sheets>${after}</workbook>`,
    "xl/_rels/workbook.xml.rels": relationships({
      ...Object.fromEntries(sheets.map((_, i) => [`s${i}`, ["worksheet", `sheet${i}.xml`]])),
      strings: ["sharedStrings", "strings.xml"],
      styles: ["styles", "styles.xml"],
      ...related,
    }),
    "xl/strings.xml": `<sst ${NAMESPACES}>${items.join("")}</sst>`,
    "xl/styles.xml": `<styleSheet ${NAMESPACES}><numFmts>${patterns.join("")}</numFmts><cellXfs>${
      styles.join("")
    }</cellXfs></styleSheet>`,
    ...Object.fromEntries(sheets.flatMap(({ rows = [], before = "", after = "", related = {} }, i) => [
      [
        `xl/sheet${i}.xml`,
        `<worksheet ${NAMESPACES}>${before}<sheetData>${rows.join("")}</sheetData>${after}</worksheet>`,
      ],
      [`xl/_rels/sheet${i}.xml.rels`, relationships(related)],
    ])),
    ...parts,
  };
}

export const workbook = (sheets, options) => zip(workbookParts(sheets, options));

/** A table as Excel would save one: shared strings, dates, prices and a formula that is filled down. */
export function ordersParts(count, { after } = {}) {
  const strings = ["Order", "Customer", "Region", "Date", "Price", "Units", "Total", "North", "South", "East", "West"];
  const rows = [row(1, strings.slice(0, 7).map((_, i) => `<c r="${"ABCDEFG"[i]}1" t="s"><v>${i}</v></c>`))];
  for (let n = 2; n <= count; n++) {
    const [price, units] = [n * 37 % 99_991 / 100, n % 9 + 1];
    const formula = n === 2 ? `<f t="shared" ref="G2:G${count}" si="0">E2*F2</f>` : '<f t="shared" si="0"/>';
    rows.push(row(n, [
      n,
      `<c r="B${n}" t="s"><v>${strings.push(`Customer ${n}`) - 1}</v></c>`,
      `<c r="C${n}" t="s"><v>${7 + n % 4}</v></c>`,
      `<c r="D${n}" s="1"><v>${45_000 + n % 700}</v></c>`,
      `<c r="E${n}" s="2"><v>${price}</v></c>`,
      units,
      `<c r="G${n}" s="2">${formula}<v>${price * units}</v></c>`,
    ]));
  }
  const sheet = { name: "Orders", before: `<dimension ref="A1:G${count}"/>`, rows, after };
  return workbookParts([sheet], { strings, formats: [14, '"$"#,##0.00'] });
}

const OPEN_DOCUMENT = ["office", "table", "text", "style", "drawing", "chart"]
  .map((name) => `xmlns:${name.replace("drawing", "draw")}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`).join(
    " ",
  ) +
  ' xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:xlink="http://www.w3.org/1999/xlink"' +
  ' xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"';

/** The parts of an OpenDocument spreadsheet with these tables. A table of the style `hidden` is hidden. */
export function odsParts(tables, parts) {
  return {
    mimetype: "application/vnd.oasis.opendocument.spreadsheet",
    "content.xml":
      `<office:document-content ${OPEN_DOCUMENT}><office:automatic-styles><style:style style:name="hidden">` +
      '<style:table-properties table:display="false"/></style:style></office:automatic-styles>' +
      `<office:body><office:spreadsheet>${tables}</office:spreadsheet></office:body></office:document-content>`,
    ...parts,
  };
}

export const odsCell = (text, attributes = "") =>
  `<table:table-cell ${attributes}><text:p>${text}</text:p></table:table-cell>`;

export const odsRow = (cells, attributes = "") => `<table:table-row ${attributes}>${cells.join("")}</table:table-row>`;

export const odsTable = (name, rows, attributes = "") =>
  `<table:table table:name="${name}" ${attributes}>${rows.join("")}</table:table>`;

/** An xls or xlsb file, from sheets as SheetJS takes them. */
export async function binaryWorkbook(bookType, Sheets, Workbook) {
  const { write } = await import("@e965/xlsx");
  return new Uint8Array(write({ SheetNames: Object.keys(Sheets), Sheets, Workbook }, { bookType, type: "array" }));
}

/** A result's numbered lines, each as its number, a space and its text. */
export const rowsOf = ({ content }) =>
  [...content.matchAll(/^ *(\d+)\t(.*)$/gm)].map(([, number, text]) => `${number} ${text}`);
