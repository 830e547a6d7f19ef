/** Namespaces that have both a Transitional and a Strict name: the prefix, then the end of each name. */
const STANDARD = [
  ["w", "wordprocessingml/2006/main", "wordprocessingml/main"],
  ["x", "spreadsheetml/2006/main", "spreadsheetml/main"],
  ["p", "presentationml/2006/main", "presentationml/main"],
  ["a", "drawingml/2006/main", "drawingml/main"],
  ["c", "drawingml/2006/chart", "drawingml/chart"],
  ["dgm", "drawingml/2006/diagram", "drawingml/diagram"],
  ["pic", "drawingml/2006/picture", "drawingml/picture"],
  ["wp", "drawingml/2006/wordprocessingDrawing", "drawingml/wordprocessingDrawing"],
  ["xdr", "drawingml/2006/spreadsheetDrawing", "drawingml/spreadsheetDrawing"],
  ["m", "officeDocument/2006/math", "officeDocument/math"],
  ["r", "officeDocument/2006/relationships", "officeDocument/relationships"],
];

const OPEN_DOCUMENT = "urn:oasis:names:tc:opendocument:xmlns:";

/** The prefix that our code knows each namespace by. Any other keeps the prefix that the file gives it. */
export const PREFIXES: Record<string, string> = {
  ...Object.fromEntries(STANDARD.flatMap(([prefix, transitional, strict]) => [
    [`http://schemas.openxmlformats.org/${transitional}`, prefix],
    [`http://purl.oclc.org/ooxml/${strict}`, prefix],
  ])),
  ...Object.fromEntries(
    ["office", "table", "text", "style", "chart", "manifest"].map((name) => [`${OPEN_DOCUMENT}${name}:1.0`, name]),
  ),
  [`${OPEN_DOCUMENT}drawing:1.0`]: "draw",
  [`${OPEN_DOCUMENT}svg-compatible:1.0`]: "svg",
  "http://purl.org/dc/elements/1.1/": "dc",
  "http://www.w3.org/1999/xlink": "xlink",
  "http://www.w3.org/XML/1998/namespace": "xml",
  "http://schemas.openxmlformats.org/markup-compatibility/2006": "mc",
  "http://schemas.microsoft.com/office/drawing/2014/chartex": "cx",
  "http://schemas.microsoft.com/office/drawing/2016/SVG/main": "asvg",
  "http://schemas.microsoft.com/office/word/2010/wordml": "w14",
  "http://schemas.microsoft.com/office/word/2012/wordml": "w15",
  "http://schemas.microsoft.com/office/powerpoint/2010/main": "p14",
  "http://schemas.microsoft.com/office/powerpoint/2012/main": "p15",
  "http://schemas.microsoft.com/office/powerpoint/2018/8/main": "p188",
  "http://schemas.microsoft.com/office/spreadsheetml/2018/threadedcomments": "xtc",
  "http://schemas.microsoft.com/office/spreadsheetml/2017/richdata": "xlrd",
  "urn:schemas-microsoft-com:vml": "v",
  "urn:schemas-microsoft-com:office:office": "o",
};
