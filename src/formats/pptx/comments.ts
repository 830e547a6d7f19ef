// Comments on slides, in the old form and in the threaded one of Microsoft 365.
import { append, type Block, commentLabel, labelled } from "../markdown/blocks.ts";
import { plainLines } from "../markdown/paragraph.ts";
import { type Package, related, type Relationships } from "../ooxml/package.ts";
import { shapeText } from "../ooxml/shape_text.ts";
import { attribute, child, descendants, type XmlElement } from "../ooxml/tree.ts";

type Authors = Map<string | undefined, string | undefined>;

/** Makes the function that gives the comments on a slide. */
export function commentReader(parts: Package, presentation: Relationships): (slide: Relationships) => Promise<Block[]> {
  let authors: Authors | undefined;
  return async (slide) => {
    const blocks: Block[] = [];
    for (const { type, target } of slide.values()) {
      if (type !== "comments") continue;
      authors ??= await loadAuthors(parts, presentation);
      for (const comment of (await parts.tree(target))?.children ?? []) {
        for (const each of [comment, ...descendants(comment, "p188:reply")]) {
          append(blocks, commentBlocks(each, authors));
        }
      }
    }
    return blocks;
  };
}

async function loadAuthors(parts: Package, presentation: Relationships): Promise<Authors> {
  const authors: Authors = new Map();
  for (const type of ["commentAuthors", "authors"]) {
    const root = await parts.tree(related(presentation, type));
    for (const author of root?.children ?? []) authors.set(attribute(author, "id"), attribute(author, "name"));
  }
  return authors;
}

function commentBlocks(comment: XmlElement, authors: Authors): Block[] {
  const label = commentLabel({
    author: authors.get(attribute(comment, "authorId")),
    date: attribute(comment, "created") ?? attribute(comment, "dt"),
    reply: comment.name === "p188:reply" || descendants(comment, "p15:parentCm").length > 0,
    resolved: attribute(comment, "status") === "resolved",
  });
  const body = child(comment, "p188:txBody");
  return labelled(
    label,
    body ? shapeText(body, { relationships: new Map() }) : plainLines(child(comment, "p:text")?.text ?? ""),
  );
}
