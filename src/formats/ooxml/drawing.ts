// What a drawing shows: pictures, the text of shapes, tables, charts, SmartArt and embedded files.
import { append, type Block, labelled, phrase } from "../markdown/blocks.ts";
import { Paragraph } from "../markdown/paragraph.ts";
import { type Cell, Table } from "../markdown/table.ts";
import { addressOf, type Relationships } from "./package.ts";
import { type Gallery, pictureBlocks } from "./picture.ts";
import { shapeText, type ShapeTextOptions } from "./shape_text.ts";
import { attribute, child, childrenOf, descendants, isOn, type XmlElement } from "./tree.ts";

/** The part that a drawing lies in, and what its format adds. */
export interface DrawingScope extends Gallery {
  relationships: Relationships;
  /** Maps a text box, which holds Word's own paragraphs. */
  textBox?(content: XmlElement): Block[];
  /** What a shape on a slide takes from its placeholder. */
  placeholder?(shape: XmlElement): Omit<ShapeTextOptions, "relationships">;
}

const PLAYED = new Map([["a:videoFile", "video"], ["a:audioFile", "audio"], ["a:quickTimeFile", "video"]]);

/** `alt` is the description of the frame round the element, which serves a picture that has none of its own. */
export function drawingBlocks(element: XmlElement, scope: DrawingScope, alt?: string): Block[] {
  const { parts, relationships } = scope;
  const target = (name: string): string | undefined => relationships.get(attribute(element, name) ?? "")?.target;

  switch (element.name) {
    case "mc:AlternateContent":
      for (const choice of element.children) {
        const blocks = drawingBlocks(choice, scope, alt);
        if (blocks.length > 0) return blocks;
      }
      return [];
    case "a:blip":
    case "v:imagedata":
      return picture(element, scope, alt);
    case "p:txBody":
    case "xdr:txBody":
    case "a:txBody":
      return shapeText(element, { relationships, ...scope.placeholder?.(element.parent!) });
    case "w:txbxContent":
      return labelled("[text box]", scope.textBox?.(element) ?? []);
    case "v:textpath":
      return attribute(element, "string") ? [`[WordArt] ${phrase(attribute(element, "string")!, 2000)}`] : [];
    case "a:tbl":
      return table(element, scope);
    case "c:chart":
    case "cx:chart":
      return [async () => await (await import("./chart.ts")).chartLines(parts, target("r:id"))];
    case "dgm:relIds":
      return [async () => await (await import("./smart_art.ts")).smartArtLines(parts, target("r:dm"))];
    case "p:oleObj":
      return [embeddedFile(element, relationships), ...inside(element, scope, alt)];
    case "o:OLEObject":
      return [embeddedFile(element, relationships)];
    default:
      return PLAYED.has(element.name)
        ? [`[${PLAYED.get(element.name)}, which cannot be played]`]
        : inside(element, scope, alt);
  }
}

/** The element that names and describes a shape, under the prefix of whichever program drew it. */
export function identityOf(shape: XmlElement): XmlElement | undefined {
  const identifies = ({ name }: XmlElement): boolean => name.endsWith(":cNvPr") || name === "wp:docPr";
  const holder = shape.children.find(({ name }) => /:nv\w+Pr$/.test(name)) ?? shape;
  return holder.children.find(identifies);
}

function inside(element: XmlElement, scope: DrawingScope, outerAlt: string | undefined): Block[] {
  if (element.children.length === 0) return [];
  const identity = /:nv\w+Pr$/.test(element.name) ? undefined : identityOf(element);
  const alt = attribute(identity, "descr") || attribute(identity, "title") || attribute(element, "alt") || outerAlt;
  const blocks: Block[] = [];
  for (const each of element.children) append(blocks, drawingBlocks(each, scope, alt));

  const link = addressOf(scope.relationships, attribute(child(identity, "a:hlinkClick"), "r:id"));
  // Word repeats a picture's link on the frame round it.
  if (link && blocks.length > 0 && identity?.name !== "pic:cNvPr") {
    const line = new Paragraph();
    line.add("link", { style: 0, link });
    append(blocks, line.blocks());
  }
  return isOn(attribute(identity, "hidden")) ? labelled("[hidden]", blocks) : blocks;
}

function picture(element: XmlElement, scope: DrawingScope, alt: string | undefined): Block[] {
  // A drawing that has only an SVG names it in an extension.
  const holders = [element, ...descendants(element, "asvg:svgBlip")];
  const id = holders.flatMap((each) => ["r:embed", "r:id", "r:link"].map((name) => attribute(each, name))).find(
    Boolean,
  );
  return id ? pictureBlocks(scope, scope.relationships.get(id) ?? {}, alt) : [];
}

/** Names a file inside the document, which `part` reads. */
export function embeddedFile(element: XmlElement, relationships: Relationships): string {
  const program = attribute(element, "ProgID") ?? attribute(element, "progId");
  const what = program ? `${phrase(program, 60)} object` : "file";
  const relationship = relationships.get(attribute(element, "r:id") ?? "");
  if (!relationship) return `[embedded ${what}]`;
  const name = phrase(relationship.target, 500);
  return relationship.external ? `[${what} at ${name}, not fetched]` : `[embedded ${what}: part "${name}"]`;
}

function table(element: XmlElement, { parts, relationships }: DrawingScope): Block[] {
  const rows = new Table(parts.context);
  const cellOf = (cell: XmlElement): Cell => {
    if (isOn(attribute(cell, "hMerge"))) return "left";
    return isOn(attribute(cell, "vMerge")) ? "above" : shapeText(child(cell, "a:txBody"), { relationships });
  };
  return childrenOf(element, "a:tr").flatMap((row) => rows.row(childrenOf(row, "a:tc").map(cellOf)));
}
