// One slide: its title, its shapes in their own reading order, its arrows, its notes and its comments.
import { type Block, labelled, phrase } from "../markdown/blocks.ts";
import type { Margins } from "../markdown/margins.ts";
import { drawingBlocks, type DrawingScope, identityOf } from "../ooxml/drawing.ts";
import { type Package, related, type Relationships } from "../ooxml/package.ts";
import { wordsOf } from "../ooxml/plain_text.ts";
import { shapeText } from "../ooxml/shape_text.ts";
import { attribute, child, descendants, type TreeOptions, type XmlElement } from "../ooxml/tree.ts";
import { type Layout, placeholderOf, roleOf, showsMasterShapes } from "./layouts.ts";

/** What the slides of a presentation share. */
export interface Deck {
  parts: Package;
  layout(path: string | undefined): Promise<Layout>;
  comments(slide: Relationships): Promise<Block[]>;
  shown: Set<string> | undefined;
  margins: Margins;
  layoutsSeen: Set<Layout>;
}

/** Animation, geometry and colour. */
export const PRUNED: TreeOptions = {
  skip: new Set([
    "p:timing",
    "p:transition",
    "p:style",
    "a:xfrm",
    "a:custGeom",
    "a:prstGeom",
    "a:solidFill",
    "a:gradFill",
    "a:effectLst",
    "a:tcPr",
    "a:endParaRPr",
    "a:defRPr",
    "a:bodyPr",
    "a:latin",
    "a:ea",
    "a:cs",
  ]),
};

const MARGINS = new Map([["ftr", "footer"], ["hdr", "header"], ["dt", "date"]]);

const ON_LAYOUT = "on the layout";

const roleOfShape = (shape: XmlElement): string => roleOf(placeholderOf(shape)) ?? "";
const isTitle = (shape: XmlElement): boolean => /^(title|ctrTitle)$/.test(roleOfShape(shape));
const isContent = (shape: XmlElement): boolean => !/^(ftr|hdr|dt|sldNum|sldImg)$/.test(roleOfShape(shape));

export async function slideBlocks(deck: Deck, slide: XmlElement, relationships: Relationships): Promise<Block[]> {
  const { parts, shown } = deck;
  const layout = await deck.layout(related(relationships, "slideLayout"));
  const scope: DrawingScope = {
    parts,
    relationships,
    shown,
    placeholder(shape) {
      const placeholder = placeholderOf(shape);
      return { title: isTitle(shape), inherited: placeholder && layout.listStyles(placeholder) };
    },
  };
  const shapes = child(slide, "p:cSld", "p:spTree")?.children ?? [];
  const content = shapes.filter(isContent);
  const background = child(slide, "p:cSld", "p:bg");
  return [
    ...[...content.filter(isTitle), ...content.filter((shape) => !isTitle(shape))].flatMap((shape) =>
      drawingBlocks(shape, scope)
    ),
    ...background ? drawingBlocks(background, scope, "the slide's background") : [],
    ...arrows(slide),
    ...shapes.flatMap((shape) =>
      MARGINS.has(roleOfShape(shape)) ? once(deck, MARGINS.get(roleOfShape(shape))!, shape) : []
    ),
    ...showsMasterShapes(slide) ? fixedContent(deck, layout) : [],
    ...labelled("[notes]", await notes(deck, related(relationships, "notesSlide"))),
    ...await deck.comments(relationships),
  ];
}

function fixedContent(deck: Deck, layout: Layout): Block[] {
  if (deck.layoutsSeen.has(layout)) return [];
  deck.layoutsSeen.add(layout);
  const numbersSlides = (shape: XmlElement): boolean => descendants(shape, "a:r").length === 0;
  return [
    ...layout.fixed.flatMap((shape) => numbersSlides(shape) ? [] : once(deck, ON_LAYOUT, shape)),
    ...layout.pictures.flatMap((path) => deck.margins.once(ON_LAYOUT, [`a picture: part "${phrase(path, 500)}"`])),
  ];
}

function once({ margins }: Deck, label: string, shape: XmlElement): Block[] {
  return margins.once(label, shapeText(child(shape, "p:txBody"), { relationships: new Map() }));
}

async function notes({ parts, shown }: Deck, path: string | undefined): Promise<Block[]> {
  const shapes = child(await parts.tree(path, PRUNED), "p:cSld", "p:spTree")?.children.filter(isContent);
  if (!path || !shapes) return [];
  const scope = { parts, shown, relationships: await parts.relationships(path) };
  return shapes.flatMap((shape) => drawingBlocks(shape, scope));
}

/** The connectors between shapes that have text, without which a flow chart is only a list of words. */
function arrows(slide: XmlElement): Block[] {
  const connectors = descendants(slide, "p:cxnSp");
  if (connectors.length === 0) return [];
  const names = new Map(
    descendants(slide, "p:sp").map((shape) => [attribute(identityOf(shape), "id") ?? "", phrase(wordsOf(shape), 40)]),
  );
  const lines = connectors.flatMap((connector) => {
    const ends = child(connector, "p:nvCxnSpPr", "p:cNvCxnSpPr");
    const [from, to] = ["a:stCxn", "a:endCxn"].map((end) => names.get(attribute(child(ends, end), "id") ?? "none"));
    const [back, forth] = ["a:headEnd", "a:tailEnd"].map((end) => {
      return (attribute(child(connector, "p:spPr", "a:ln", end), "type") ?? "none") !== "none";
    });
    return from && to ? [`${from} ${back && forth ? "↔" : back ? "←" : forth ? "→" : "—"} ${to}`] : [];
  });
  return labelled("[connectors]", lines);
}
