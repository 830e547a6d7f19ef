import type { OpenFile } from "../../files/file_system.ts";
import type { ConvertOptions } from "../../format/define.ts";
import { invalidDocument, partNotFound } from "../../format/failures.ts";
import type { Piece } from "../../format/pieces.ts";
import { phrase, piecesOf } from "../markdown/blocks.ts";
import { Margins } from "../markdown/margins.ts";
import { openPackage } from "../ooxml/package.ts";
import { attribute, child, childrenOf, descendants, type XmlElement } from "../ooxml/tree.ts";
import { commentReader } from "./comments.ts";
import { layoutLoader } from "./layouts.ts";
import { type Deck, PRUNED, slideBlocks } from "./slide.ts";

export { members } from "../ooxml/members.ts";

export async function* convert(file: OpenFile, options: ConvertOptions): AsyncGenerator<Piece> {
  if (options.part !== undefined) throw partNotFound(options.part, []);
  const parts = await openPackage(file, options);
  const main = await parts.main();
  const presentation = await parts.tree(main, { skip: new Set(["p:defaultTextStyle"]) });
  if (!main || !presentation) throw invalidDocument("its list of slides is missing");
  const relationships = await parts.relationships(main);
  const deck: Deck = {
    parts,
    layout: layoutLoader(parts, PRUNED),
    comments: commentReader(parts, relationships),
    shown: options.intent === "overview" ? new Set() : undefined,
    margins: new Margins(),
    layoutsSeen: new Set(),
  };

  const slides = childrenOf(child(presentation, "p:sldIdLst"), "p:sldId");
  const sections = sectionStarts(presentation);
  for (const [index, listed] of slides.entries()) {
    const path = relationships.get(attribute(listed, "r:id") ?? "")?.target;
    const slide = await parts.tree(path, PRUNED);
    const hidden = /^(0|false)$/.test(attribute(slide, "show") ?? "");
    yield { section: `Slide ${index + 1} of ${slides.length}${hidden ? ", hidden" : ""}`, page: index + 1 };
    const section = sections.get(attribute(listed, "id"));
    if (section) yield `[section: ${phrase(section)}]`;
    if (path && slide) yield* piecesOf(await slideBlocks(deck, slide, await parts.relationships(path)));
    else yield { aside: "This slide is missing from the file." };
  }
}

/** The names of the groups that slides are sorted into, by the id of each one's first slide. */
function sectionStarts(presentation: XmlElement): Map<string | undefined, string | undefined> {
  const sections = descendants(presentation, "p14:section");
  if (sections.length < 2) return new Map();
  return new Map(
    sections.map((each) => [attribute(child(each, "p14:sldIdLst", "p14:sldId"), "id") ?? "", attribute(each, "name")]),
  );
}
