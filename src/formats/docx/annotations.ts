// What lies outside the body: notes, comments, headers and footers. Each part loads when it is first referred to.
import { append, type Block, commentLabel, type Deferred, labelled } from "../markdown/blocks.ts";
import { Margins } from "../markdown/margins.ts";
import { numeral } from "../markdown/numerals.ts";
import { type Package, related, type Relationships } from "../ooxml/package.ts";
import { attribute, child, childrenOf, isOn, type XmlElement } from "../ooxml/tree.ts";
import { isSet, PRUNED } from "./document.ts";
import type { Flow } from "./flow.ts";

type NoteKind = "footnote" | "endnote";
type Id = string | undefined;

/** The notes or comments that are yet to be shown. Each is shown once, however often it is referred to. */
interface Collection {
  unshown: Map<Id, XmlElement>;
  relationships: Relationships;
}

/** How much of the text under a comment is collected: a little more than its label shows. */
const SUBJECT_LENGTH = 80;
/** A comment is tied to its replies by the id of its last paragraph, so attributes are kept there. */
const COMMENT_TREES = { skip: PRUNED.skip };

export class Annotations {
  readonly #parts: Package;
  readonly #relationships: Relationships;
  readonly #flow: (relationships: Relationships) => Flow;
  readonly #collections = new Map<string, Collection>();
  readonly #counts = { footnote: 0, endnote: 0, uncounted: 0 };
  readonly #subjects = new Map<Id, string>();
  readonly #growing = new Set<Id>();
  readonly #margins = new Margins();
  readonly #marginPaths = new Set<string>();
  #threads?: Map<Id, XmlElement>;
  #settings?: Promise<XmlElement | undefined>;

  constructor(parts: Package, relationships: Relationships, flow: (relationships: Relationships) => Flow) {
    this.#parts = parts;
    this.#relationships = relationships;
    this.#flow = flow;
  }

  /** A note with a mark of its own, or one that is deleted, is not `counted` and takes no number from the rest. */
  note(kind: NoteKind, id: Id, { counted }: { counted: boolean }): { label: string; note: Deferred } {
    const count = ++this.#counts[counted ? kind : "uncounted"];
    const label = `[^${counted ? numeral(count, kind === "footnote" ? "decimal" : "lowerRoman") : `note${count}`}]`;
    return { label, note: async () => labelled(`${label}:`, (await this.#take(kind, id)).blocks) };
  }

  startSubject(id: Id): void {
    this.#growing.add(id);
  }

  extendSubjects(text: string): void {
    if (this.#growing.size === 0 || !text) return;
    for (const id of this.#growing) {
      const subject = (this.#subjects.get(id) ?? "") + text.slice(0, SUBJECT_LENGTH);
      this.#subjects.set(id, subject);
      if (subject.length >= SUBJECT_LENGTH) this.#growing.delete(id);
    }
  }

  endSubject(id: Id): void {
    this.#growing.delete(id);
  }

  async comment(id: Id): Promise<Block[]> {
    const { element, blocks } = await this.#take("comment", id);
    if (!this.#threads) {
      const root = await this.#parts.tree(related(this.#relationships, "commentsExtended"));
      this.#threads = new Map(root?.children.map((each) => [attribute(each, "w15:paraId") ?? "", each]));
    }
    const thread = this.#threads.get(attribute(childrenOf(element, "w:p").at(-1), "w14:paraId"));
    const label = commentLabel({
      author: attribute(element, "w:author"),
      date: attribute(element, "w:date"),
      subject: this.#subjects.get(id),
      reply: attribute(thread, "w15:paraIdParent") !== undefined,
      resolved: isOn(attribute(thread, "w15:done")),
    });
    this.#subjects.delete(id);
    return labelled(label, blocks);
  }

  /** The headers and footers that a section shows and no earlier one did. */
  async margins(section: XmlElement): Promise<Block[]> {
    const all: Block[] = [];
    for (const kind of ["header", "footer"]) {
      for (const reference of childrenOf(section, `w:${kind}Reference`)) {
        const path = this.#relationships.get(attribute(reference, "r:id") ?? "")?.target;
        const pages = attribute(reference, "w:type");
        if (!path || this.#marginPaths.has(path) || !await this.#isUsed(section, pages)) continue;
        this.#marginPaths.add(path);
        const root = await this.#parts.tree(path, PRUNED);
        const blocks = this.#flow(await this.#parts.relationships(path)).blocks(root?.children ?? []);
        append(all, this.#margins.once(pages === "first" || pages === "even" ? `${pages} page ${kind}` : kind, blocks));
      }
    }
    return all;
  }

  /** A file keeps the headers of first and even pages after they are switched off. */
  async #isUsed(section: XmlElement, pages: string | undefined): Promise<boolean> {
    if (pages === "first") return isSet(child(section, "w:titlePg"));
    if (pages !== "even") return true;
    this.#settings ??= this.#parts.tree(related(this.#relationships, "settings"), PRUNED);
    return isSet(child(await this.#settings, "w:evenAndOddHeaders"));
  }

  async #take(kind: NoteKind | "comment", id: Id): Promise<{ element?: XmlElement; blocks: Block[] }> {
    if (!this.#collections.has(kind)) this.#collections.set(kind, await this.#load(kind));
    const { unshown, relationships } = this.#collections.get(kind)!;
    const element = unshown.get(id);
    unshown.delete(id);
    return { element, blocks: this.#flow(relationships).blocks(element?.children ?? []) };
  }

  async #load(kind: NoteKind | "comment"): Promise<Collection> {
    const path = related(this.#relationships, `${kind}s`);
    const root = await this.#parts.tree(path, kind === "comment" ? COMMENT_TREES : PRUNED);
    return {
      unshown: new Map(root?.children.map((each) => [attribute(each, "w:id"), each])),
      relationships: path ? await this.#parts.relationships(path) : new Map(),
    };
  }
}
