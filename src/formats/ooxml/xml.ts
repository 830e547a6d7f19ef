// Streaming XML. No DTD is read, so no entity is ever expanded or fetched.
// @ts-ignore: saxen has no types.
import { Parser } from "saxen";
import { invalidDocument, overLimit } from "../../format/failures.ts";
import type { FileContext } from "../../format/format.ts";
import { PREFIXES } from "./namespaces.ts";

/** An XML file, whose `name` goes into errors. */
export interface XmlSource {
  name: string;
  chunks: AsyncIterable<Uint8Array>;
  context: FileContext;
}

export type Attributes = Record<string, string | undefined>;

/** Names have the prefixes of `PREFIXES`, whichever the file uses. */
export interface XmlHandler {
  /** `attributes` parses them, and works only during this call. Pass a value that may hold text to `unescapeXml`. */
  open(name: string, attributes: () => Attributes): void;
  close(name: string): void;
  text(text: string): void;
  /** Matches empty elements that are not wanted. Cutting them out is several times quicker than parsing them. */
  drop?: RegExp;
}

/** Bytes parsed in one step: about a millisecond of work. */
const STEP = 32 * 1024;
const REFERENCE = /&(?:#(\d+)|#x([\da-fA-F]+)|(amp|lt|gt|quot|apos));/g;
const NAMED: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** saxen's own decoder cuts characters beyond U+FFFF to 16 bits. */
export function unescapeXml(text: string): string {
  if (!text.includes("&")) return text;
  return text.replace(REFERENCE, (_, decimal, hex, name) => {
    if (name) return NAMED[name];
    const code = decimal ? Number(decimal) : parseInt(hex, 16);
    return code > 0x10ffff ? "\ufffd" : String.fromCodePoint(code);
  });
}

/** Feeds the file to `handler`, and yields the number of bytes parsed after each step. */
export async function* scanXml({ name, chunks, context }: XmlSource, handler: XmlHandler): AsyncGenerator<number> {
  const { maxXmlDepth, maxHeldBytes } = context.limits;
  let depth = 0;
  let progressed = false;
  // Relationships need no namespaces, which take longer to set up than such a small file does to parse.
  const parser = name.endsWith(".rels") ? new Parser() : new Parser().ns(PREFIXES);
  parser.on("openTag", (element: string, attributes: () => Attributes) => {
    if (++depth > maxXmlDepth) throw overLimit("maxXmlDepth", maxXmlDepth);
    progressed = true;
    handler.open(element, attributes);
  });
  parser.on("closeTag", (element: string) => {
    depth--;
    handler.close(element);
  });
  parser.on("text", (text: string) => handler.text(unescapeXml(text)));
  parser.on("cdata", (text: string) => handler.text(text));
  parser.on("error", (error: Error) => {
    throw invalidDocument(`${name.slice(-100)} is not well-formed XML: ${error.message}`, error);
  });

  let { drop } = handler;
  function write(xml: string): void {
    // Inside CDATA, what looks like an element is text.
    if (drop && xml.includes("<![CDATA[")) drop = undefined;
    parser.write(drop ? xml.replace(drop, "") : xml);
  }

  let decoder: TextDecoder | undefined;
  let held = "";
  let stalled = 0;
  for await (const chunk of chunks) {
    decoder ??= new TextDecoder(chunk[0] === 0xff ? "utf-16le" : chunk[0] === 0xfe ? "utf-16be" : "utf-8");
    for (let at = 0; at < chunk.length; at += STEP) {
      const bytes = chunk.subarray(at, at + STEP);
      const text = decoder.decode(bytes, { stream: true });
      // saxen ends a tag at a `>` inside a value whose closing quote it has yet to see, so it gets only whole tags.
      const cut = text.lastIndexOf("<");
      // It also scans an open comment afresh on each write, so writes grow apart while it makes no progress.
      if (cut >= 0 && held.length + cut >= stalled) {
        progressed = false;
        write(held + text.slice(0, cut));
        stalled = progressed ? 0 : stalled + held.length + cut;
        held = text.slice(cut);
      } else held += text;
      if (stalled + held.length > maxHeldBytes) throw overLimit("maxHeldBytes", maxHeldBytes);
      yield bytes.length;
      await context.pace();
    }
  }
  parser.write(held).end();
  yield 0;
}
