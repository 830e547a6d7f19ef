// Small trees cut from a stream of XML, so that only one paragraph or row is held at a time.
import { overLimit } from "../../format/failures.ts";
import { type Attributes, scanXml, unescapeXml, type XmlHandler, type XmlSource } from "./xml.ts";

export interface XmlElement {
  name: string;
  /** As they are written. Read them with `attribute`. */
  attributes: Attributes;
  children: XmlElement[];
  /** The text directly inside. */
  text: string;
  /** Above the top of a tree, an element has no children or text. */
  parent: XmlElement | undefined;
}

export interface TreeOptions extends Pick<XmlHandler, "drop"> {
  /** The elements to yield, each with all that it holds. By default the root. */
  select?: ReadonlySet<string>;
  /** Elements to leave out, with all that they hold. */
  skip?: ReadonlySet<string>;
  /** Elements whose attributes are not worth parsing. */
  bare?: ReadonlySet<string>;
  /** For mixed content: each run of text is also a child, with an empty name. */
  textNodes?: boolean;
}

const NO_ATTRIBUTES: Attributes = Object.freeze({});
/** About how many bytes of memory a tree takes for each byte of its XML. */
const TREE_OVERHEAD = 4;

/** The outermost selected elements, in order, a batch for each step of the parser. */
export async function* treesOf(source: XmlSource, options: TreeOptions = {}): AsyncGenerator<XmlElement[]> {
  const { select, skip, bare, textNodes } = options;
  const { maxHeldBytes } = source.context.limits;
  let batch: XmlElement[] = [];
  let current: XmlElement | undefined;
  let top: XmlElement | undefined;
  let skipping = 0;
  let treeBytes = 0;

  const steps = scanXml(source, {
    drop: options.drop,
    open(name, attributes) {
      if (skipping > 0 || skip?.has(name)) return void skipping++;
      const parent = current;
      current = { name, attributes: bare?.has(name) ? NO_ATTRIBUTES : attributes(), children: [], text: "", parent };
      if (top) parent!.children.push(current);
      else if (!select || select.has(name)) top = current;
    },
    close() {
      if (skipping > 0) return void skipping--;
      if (current === top) {
        batch.push(top!);
        top = undefined;
      }
      current = current!.parent;
    },
    text(text) {
      if (!top || skipping > 0) return;
      current!.text += text;
      if (textNodes) {
        current!.children.push({ name: "", attributes: NO_ATTRIBUTES, children: [], text, parent: current });
      }
    },
  });
  for await (const bytes of steps) {
    treeBytes = top && batch.length === 0 ? treeBytes + bytes : 0;
    if (treeBytes * TREE_OVERHEAD > maxHeldBytes) throw overLimit("maxHeldBytes", maxHeldBytes);
    if (batch.length === 0) continue;
    yield batch;
    batch = [];
  }
}

export function attribute(element: XmlElement | undefined, name: string): string | undefined {
  const value = element?.attributes[name];
  return value && unescapeXml(value);
}

/** The first child of that name, then its first child of the next name, and so on. */
export function child(element: XmlElement | undefined, ...path: string[]): XmlElement | undefined {
  for (const name of path) element = element?.children.find((each) => each.name === name);
  return element;
}

export function childrenOf(element: XmlElement | undefined, name: string): XmlElement[] {
  return element?.children.filter((each) => each.name === name) ?? [];
}

/** The outermost elements of that name, at any depth. */
export function descendants(element: XmlElement | undefined, name: string, found: XmlElement[] = []): XmlElement[] {
  for (const each of element?.children ?? []) {
    if (each.name === name) found.push(each);
    else descendants(each, name, found);
  }
  return found;
}

/** The nearest element of that name round this one. */
export function ancestor(element: XmlElement, name: string): XmlElement | undefined {
  let outer = element.parent;
  while (outer && outer.name !== name) outer = outer.parent;
  return outer;
}

/** Whether an attribute's value is one of the ways to write "true". */
export function isOn(value: string | undefined): boolean {
  return value === "1" || value === "true" || value === "on";
}

/** A whole number from the file, held within bounds so that it cannot ask for endless work. */
export function bounded(value: string | undefined, least: number, most: number): number {
  return Math.min(most, Math.max(least, Math.trunc(Number(value)) || 0));
}
