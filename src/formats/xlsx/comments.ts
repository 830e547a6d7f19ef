// A sheet's notes and threaded comments.
import { type Package, related, type Relationships } from "../ooxml/package.ts";
import { attribute, child, childrenOf, isOn, type XmlElement } from "../ooxml/tree.ts";
import { areaOf } from "../sheets/address.ts";
import { commentMark } from "../sheets/comments.ts";
import type { Mark } from "../sheets/model.ts";
import { unescapeText } from "./strings.ts";

const UNNEEDED = new Set(["x:rPr", "x:rPh"]);

function textOf(element: XmlElement | undefined): string {
  return element?.name === "x:t" ? element.text : element?.children.map(textOf).join("") ?? "";
}

/** `peoplePath` is the workbook's list of those who wrote threaded comments. */
export async function commentMarks(parts: Package, relationships: Relationships, peoplePath?: string): Promise<Mark[]> {
  const marks: Mark[] = [];
  function add(comment: XmlElement, author: string | undefined, text: string): void {
    const area = areaOf(attribute(comment, "ref"));
    if (area) marks.push(commentMark(area.first, author, unescapeText(text)));
  }

  const threads = childrenOf(await parts.tree(related(relationships, "threadedComment")), "xtc:threadedComment");
  const people = childrenOf(threads.length > 0 ? await parts.tree(peoplePath) : undefined, "xtc:person");
  const names = new Map(people.map((person) => [attribute(person, "id"), attribute(person, "displayName")]));
  for (const comment of threads) {
    const resolved = isOn(attribute(comment, "done")) ? "(resolved) " : "";
    add(comment, names.get(attribute(comment, "personId")), resolved + (child(comment, "xtc:text")?.text ?? ""));
  }

  // Each thread is stored as a note too, for the versions of Excel that have no threads.
  const threaded = new Set(threads.map((comment) => attribute(comment, "ref")));
  const notes = await parts.tree(related(relationships, "comments"), { skip: UNNEEDED });
  const authors = childrenOf(child(notes, "x:authors"), "x:author");
  for (const note of childrenOf(child(notes, "x:commentList"), "x:comment")) {
    if (threaded.has(attribute(note, "ref"))) continue;
    add(note, authors[Number(attribute(note, "authorId"))]?.text, textOf(child(note, "x:text")));
  }
  return marks;
}
