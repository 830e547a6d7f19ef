// A mail as plain data, whichever kind of file held it.
import { Buffer } from "node:buffer";
import type { Storage } from "../compound/storages.ts";

/** Base64 that is still in the file. `size` is that of what it holds, to within a few bytes. */
export interface Encoded {
  start: number;
  end: number;
  size: number;
}

export interface Attachment {
  /** Unique in the mail. */
  name: string;
  size: number;
  /** What Outlook attaches as a storage of the file, such as another mail, is given by that storage. */
  content: Uint8Array | Pick<Storage, "child" | "size"> | Encoded;
}

export interface Message {
  /** The headers that a person sees, in order. */
  headers: [name: string, value: string][];
  /** Lines of text, and pictures by their index among the attachments. */
  body: (string | number)[];
  attachments: Attachment[];
  /** A sentence on what could not be shown. */
  note?: string;
}

/** An attachment as a parser gives it. */
export interface RawAttachment {
  name?: string | null;
  mediaType?: string;
  contentId?: string;
  /** Whether the sender meant it to be seen in the body. */
  inline: boolean;
  content: Attachment["content"];
}

/** What a parser found. HTML is preferred to text, as it is what a person sees. */
export interface RawMessage {
  headers: Record<string, string | undefined>;
  html?: string;
  text?: string;
  attachments: RawAttachment[];
}

const EXTENSIONS = new Map([["rfc822", "eml"], ["calendar", "ics"], ["plain", "txt"], ["octet-stream", "bin"]]);
/** Stands on both sides of an attachment's index until the body is split there. */
const ANCHOR = "\ufffc";
const ANCHORS = /\ufffc(\d+)\ufffc/g;

/** One entry of an address list. */
export function mailbox(name = "", address = ""): string {
  const shown = name.includes(",") ? `"${name}"` : name;
  return name && address && name !== address ? `${shown} <${address}>` : shown || address;
}

/** Names that `part` can ask for: with no folder, and no two alike. */
function named(attachments: RawAttachment[]): Attachment[] {
  const taken = new Set<string>();
  return attachments.map(({ name: given, mediaType = "application/octet-stream", content }, index) => {
    const subtype = mediaType.split(/[/+]/)[1] ?? "bin";
    let name = given?.split(/[/\\]/).at(-1)?.trim() || `attachment-${index + 1}.${EXTENSIONS.get(subtype) ?? subtype}`;
    while (taken.has(name)) name = `${index + 1}-${name}`;
    taken.add(name);
    return { name, size: content instanceof Uint8Array ? content.length : content.size, content };
  });
}

/** Puts each picture after the line that refers to it, once, and the inline ones that none refers to at the end. */
async function bodyOf(
  { html, text = "", attachments: raw }: RawMessage,
  attachments: Attachment[],
): Promise<Pick<Message, "body" | "note">> {
  const byId = new Map(raw.map(({ contentId }, index) => [`cid:${contentId?.replace(/^<|>$/g, "")}`, index]));
  const anchor = (src: string): string | undefined => {
    const index = byId.get(src.replaceAll("%40", "@"));
    return index === undefined ? undefined : ANCHOR + index + ANCHOR;
  };
  let absent = 0;
  const fromHtml = html && (await import("../html/text.ts")).htmlText(html, ({ src, alt, isSpeck }) => {
    const [prefix, subtype] = /^data:image\/(\w+)[^,]*;base64,/.exec(src) ?? [];
    if (prefix) {
      const content = new Uint8Array(Buffer.from(src.slice(prefix.length), "base64"));
      const index = attachments.length;
      attachments.push({ name: `embedded-${index + 1}.${subtype}`, size: content.length, content });
      return ANCHOR + index + ANCHOR;
    }
    const held = anchor(src);
    if (!held && !alt && !isSpeck) absent++;
    return held ? held + (alt && ` (${alt})`) : alt && `[picture: ${alt}]`;
  });
  // Outlook marks a picture's place in plain text as [cid:…].
  const written = fromHtml || text.replace(/\[(cid:[^\][\s]+)\]/g, (mark, src) => anchor(src) ?? mark).trimEnd();

  const body: Message["body"] = [];
  const placed = new Set<number>();
  for (const line of written ? written.split(/\r\n?|\n/) : []) {
    const pictures: number[] = [];
    body.push(line.replace(ANCHORS, (mark, digits) => {
      const index = Number(digits);
      if (index >= attachments.length) return mark;
      if (!placed.has(index)) pictures.push(index);
      placed.add(index);
      return `[picture: ${attachments[index].name}]`;
    }));
    for (const index of pictures) body.push(index);
  }
  for (const [index, { inline, mediaType }] of raw.entries()) {
    if (!inline || !mediaType?.startsWith("image/") || placed.has(index)) continue;
    body.push(`[picture: ${attachments[index].name}]`, index);
  }
  if (absent === 0) return { body };
  const pictures = absent === 1 ? "1 picture with no alt text is" : `${absent} pictures with no alt text are`;
  return { body, note: `${pictures} not in the mail, and nothing is fetched from the web.` };
}

export async function messageOf(raw: RawMessage): Promise<Message> {
  const attachments = named(raw.attachments);
  const headers: Message["headers"] = [];
  for (const [name, value] of Object.entries(raw.headers)) {
    if (value) headers.push([name, value.replace(/\s+/g, " ").trim()]);
  }
  return { headers, ...await bodyOf(raw, attachments), attachments };
}
