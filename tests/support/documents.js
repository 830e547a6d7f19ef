// Word, PowerPoint and OpenDocument packages for tests. Each builder gives the parts, for `zip` or for the fuzzer.
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import { pngFile } from "./png.js";
import { walk } from "./suite.js";

const OOXML = "http://schemas.openxmlformats.org";
const NAMESPACES = Object.entries({
  w: `${OOXML}/wordprocessingml/2006/main`,
  p: `${OOXML}/presentationml/2006/main`,
  a: `${OOXML}/drawingml/2006/main`,
  c: `${OOXML}/drawingml/2006/chart`,
  dgm: `${OOXML}/drawingml/2006/diagram`,
  wp: `${OOXML}/drawingml/2006/wordprocessingDrawing`,
  m: `${OOXML}/officeDocument/2006/math`,
  r: `${OOXML}/officeDocument/2006/relationships`,
  mc: `${OOXML}/markup-compatibility/2006`,
  w14: "http://schemas.microsoft.com/office/word/2010/wordml",
  w15: "http://schemas.microsoft.com/office/word/2012/wordml",
  p188: "http://schemas.microsoft.com/office/powerpoint/2018/8/main",
  cx: "http://schemas.microsoft.com/office/drawing/2014/chartex",
  o: "urn:schemas-microsoft-com:office:office",
}).map(([prefix, name]) => `xmlns:${prefix}="${name}"`).join(" ");

export const root = (name, content, attributes = "") => `<${name} ${NAMESPACES} ${attributes}>${content}</${name}>`;

/** A grey square. */
export const square = (grey = 128) =>
  pngFile(
    { width: 40, height: 40, channels: 1 },
    deflateSync(Buffer.alloc(41 * 40, grey).map((byte, at) => at % 41 && byte)),
  );

/**
 * A part with what it refers to, as `{ id: [type, target, content] }`. Without content a target is an address if it has
 * a scheme, and otherwise a part that is made elsewhere.
 */
export function part(path, content, related = {}) {
  const folder = path.replace(/[^/]*$/, "");
  const parts = path ? { [path]: content } : {};
  const relationships = Object.entries(related).map(([id, [type, target, inner]]) => {
    if (inner !== undefined) parts[new URL(target, `file:///${folder}`).pathname.slice(1)] = inner;
    const mode = /^\w+:/.test(target) ? ' TargetMode="External"' : "";
    return `<Relationship Id="${id}" Type="${OOXML}/officeDocument/2006/relationships/${type}" Target="${target}"${mode}/>`;
  });
  parts[`${folder}_rels/${path.slice(folder.length)}.rels`] =
    `<Relationships xmlns="${OOXML}/package/2006/relationships">${relationships.join("")}</Relationships>`;
  return parts;
}

function opening(main, type) {
  return {
    "[Content_Types].xml":
      `<Types xmlns="${OOXML}/package/2006/content-types"><Default Extension="xml" ContentType="application/xml"/>` +
      `<Override PartName="/${main}" ContentType="${type}"/></Types>`,
    ...part("", "", { main: ["officeDocument", main] }),
  };
}

const WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml";

/** `styles`, `numbering`, `footnotes` and the like are the content of those parts. */
export function docxParts(body, { related, main = "word/document.xml", type = WORD_TYPE, ...others } = {}) {
  const named = Object.entries(others).map((
    [name, content],
  ) => [name, [name, `${name}.xml`, root(`w:${name}`, content)]]);
  const document = root("w:document", `<w:body>${body}</w:body>`);
  return { ...opening(main, type), ...part(main, document, { ...Object.fromEntries(named), ...related }) };
}

export const run = (text, properties) =>
  `<w:r>${properties ? `<w:rPr>${properties}</w:rPr>` : ""}<w:t xml:space="preserve">${text}</w:t></w:r>`;
export const paragraph = (content, properties) =>
  `<w:p>${properties ? `<w:pPr>${properties}</w:pPr>` : ""}${content.startsWith("<") ? content : run(content)}</w:p>`;
export const styled = (text, style) => paragraph(text, `<w:pStyle w:val="${style}"/>`);
export const item = (text, list, level = 0) =>
  paragraph(text, `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="${list}"/></w:numPr>`);
export const cell = (content, properties = "") =>
  `<w:tc><w:tcPr>${properties}</w:tcPr>${content.startsWith("<") ? content : paragraph(content)}</w:tc>`;
export const table = (...rows) =>
  `<w:tbl>${
    rows.map((cells) => `<w:tr>${cells.map((each) => each.startsWith("<w:tc>") ? each : cell(each)).join("")}</w:tr>`)
      .join("")
  }</w:tbl>`;
export const drawing = (content, alt = "") =>
  `<w:r><w:drawing><wp:inline><wp:docPr id="1" descr="${alt}"/><a:graphic>${content}</a:graphic></wp:inline></w:drawing></w:r>`;
export const field = (instruction, result) =>
  `<w:r><w:fldChar w:fldCharType="begin"/></w:r><w:r><w:instrText>${instruction}</w:instrText></w:r>` +
  `<w:r><w:fldChar w:fldCharType="separate"/></w:r>${run(result)}<w:r><w:fldChar w:fldCharType="end"/></w:r>`;

/** A list's definition and its first instance, from `[format, pattern]` for each level. */
export function list(id, ...levels) {
  const each = levels.map(([format, pattern, more = ""], level) =>
    `<w:lvl w:ilvl="${level}"><w:start w:val="1"/><w:numFmt w:val="${format}"/>${more}<w:lvlText w:val="${pattern}"/></w:lvl>`
  );
  return `<w:abstractNum w:abstractNumId="${id}">${each.join("")}</w:abstractNum>` +
    `<w:num w:numId="${id}"><w:abstractNumId w:val="${id}"/></w:num>`;
}

export const text = (content, properties = "") => `<a:p>${properties}<a:r><a:t>${content}</a:t></a:r></a:p>`;

/** A bar chart of `{ series: values }`. */
export function chart(title, categories, series, code = "General") {
  const points = (values) => values.map((value, index) => `<c:pt idx="${index}"><c:v>${value}</c:v></c:pt>`).join("");
  const each = Object.entries(series).map(([name, values]) =>
    `<c:ser><c:tx><c:v>${name}</c:v></c:tx><c:cat><c:strLit>${points(categories)}</c:strLit></c:cat>` +
    `<c:val><c:numLit><c:formatCode>${code}</c:formatCode>${points(values)}</c:numLit></c:val></c:ser>`
  );
  const plot = `<c:plotArea><c:barChart>${each.join("")}</c:barChart></c:plotArea>`;
  return root(
    "c:chartSpace",
    `<c:chart><c:title><c:tx><c:rich>${text(title)}</c:rich></c:tx></c:title>${plot}</c:chart>`,
  );
}

/** SmartArt of `[parent, child]` pairs. */
export function smartArt(...pairs) {
  const points = [...new Set(pairs.flat())].map((name) =>
    `<dgm:pt modelId="${name}"><dgm:t>${text(name)}</dgm:t></dgm:pt>`
  );
  const links = pairs.map(([from, to], order) => `<dgm:cxn srcId="${from}" destId="${to}" srcOrd="${order}"/>`);
  return root(
    "dgm:dataModel",
    `<dgm:ptLst>${points.reverse().join("")}</dgm:ptLst><dgm:cxnLst>${links.join("")}</dgm:cxnLst>`,
  );
}

export const shape = (content, { role, id = 1, hidden = 0 } = {}) =>
  `<p:sp><p:nvSpPr><p:cNvPr id="${id}" hidden="${hidden}"/><p:nvPr>${
    role ? `<p:ph type="${role}"/>` : ""
  }</p:nvPr></p:nvSpPr>` +
  `<p:txBody>${content.startsWith("<") ? content : text(content)}</p:txBody></p:sp>`;

const tree = (shapes) => `<p:cSld><p:spTree>${shapes}</p:spTree></p:cSld>`;

/** Slides are `{ shapes, hidden, notes, related }`. Their files are numbered backwards, as after a reordering. */
export function pptxParts(slides, { related = {}, master = "" } = {}) {
  const bullets = '<p:txStyles><p:bodyStyle><a:lvl1pPr><a:buChar char="•"/></a:lvl1pPr></p:bodyStyle></p:txStyles>';
  const parts = {
    ...opening(
      "ppt/presentation.xml",
      "application/vnd.openxmlformats-officedocument.presentationml.presentation.main+xml",
    ),
    ...part("ppt/layout.xml", root("p:sldLayout", tree("")), {
      m: ["slideMaster", "master.xml", root("p:sldMaster", tree(master) + bullets)],
    }),
  };
  const listed = {};
  for (const [index, slide] of slides.entries()) {
    const name = `slides/slide${slides.length - index}.xml`;
    const notes = slide.notes &&
      root("p:notes", tree(shape("7", { role: "sldNum" }) + shape(slide.notes, { role: "body" })));
    listed[`s${index}`] = ["slide", name];
    Object.assign(
      parts,
      part(`ppt/${name}`, root("p:sld", tree(slide.shapes), slide.hidden ? 'show="0"' : ""), {
        layout: ["slideLayout", "../layout.xml"],
        ...notes && { notes: ["notesSlide", `../notes${index}.xml`, notes] },
        ...slide.related,
      }),
    );
  }
  const ids = Object.keys(listed).map((id, index) => `<p:sldId id="${256 + index}" r:id="${id}"/>`).join("");
  return {
    ...parts,
    ...part("ppt/presentation.xml", root("p:presentation", `<p:sldIdLst>${ids}</p:sldIdLst>`), {
      ...listed,
      ...related,
    }),
  };
}

const ODF = Object.entries({
  ...Object.fromEntries(
    ["office", "text", "style", "table", "presentation", "chart", "manifest"].map((name) => [name, name]),
  ),
  draw: "drawing",
  fo: "xsl-fo-compatible",
  svg: "svg-compatible",
}).map(([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`).join(" ") +
  ' xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:xlink="http://www.w3.org/1999/xlink"';

export const odfRoot = (name, content) => `<${name} ${ODF}>${content}</${name}>`;

/** `kind` is `text` or `presentation`. */
export function odfParts(kind, body, { styles = "", shared = "", ...files } = {}) {
  const content =
    `<office:automatic-styles>${styles}</office:automatic-styles><office:body><office:${kind}>${body}</office:${kind}></office:body>`;
  return {
    mimetype: { content: `application/vnd.oasis.opendocument.${kind}`, stored: true },
    "content.xml": odfRoot("office:document-content", content),
    "styles.xml": odfRoot("office:document-styles", shared),
    ...files,
  };
}

export function epubParts(...chapters) {
  const items = chapters.map((_, index) =>
    `<item id="c${index}" href="c${index}.xhtml" media-type="application/xhtml+xml"/>`
  );
  const spine = chapters.map((_, index) => `<itemref idref="c${index}"/>`);
  return {
    mimetype: { content: "application/epub+zip", stored: true },
    "META-INF/container.xml": '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>' +
      '<rootfile full-path="book.opf" media-type="application/oebps-package+xml"/></rootfiles></container>',
    "book.opf": `<package xmlns="http://www.idpf.org/2007/opf"><manifest>${items.join("")}</manifest><spine>${
      spine.join("")
    }</spine></package>`,
    ...Object.fromEntries(
      chapters.map((
        body,
        index,
      ) => [`c${index}.xhtml`, `<html xmlns="http://www.w3.org/1999/xhtml"><body>${body}</body></html>`]),
    ),
  };
}

/** The lines that a model gets from a whole file, without their numbers. */
export async function linesIn({ tool, file }, content, input = {}) {
  const pages = await walk(tool(), { file_path: file("document", content), ...input });
  return pages.flatMap((page) => page.content.split("\n")).map((line) => line.replace(/^ *\d+\t/, ""));
}
