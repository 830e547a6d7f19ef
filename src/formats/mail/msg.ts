// Outlook's messages, appointments and contacts.
import { TextDecoder } from "@exodus/bytes/encoding.js";
import { decompressRTF } from "@kenjiuno/decompressrtf";
import { viewOf } from "../../base/bytes.ts";
import { invalidDocument, overLimit } from "../../format/failures.ts";
import type { JobContext } from "../../jobs/job.ts";
import { rootStorage, type Storage } from "../compound/storages.ts";
import { codePageOfLocale, labelOf } from "./code_pages.ts";
import { mailbox, type Message, messageOf, type RawAttachment } from "./message.ts";
import { entryName, namedIds, Properties } from "./properties.ts";

const MESSAGE = {
  kind: 0x1a,
  subject: 0x37,
  sent: 0x39,
  delivered: 0xe06,
  text: 0x1000,
  rtf: 0x1009,
  html: 0x1013,
  htmlCodePage: 0x3fde,
  locale: 0x3ff1,
  codePage: 0x3ffd,
};
/** A person's name, then the places where their address may be. */
const AUTHOR = [0x42, 0x5d02, 0x65], SENDER = [0xc1a, 0x5d01, 0xc1f], RECIPIENT = [0x3001, 0x39fe, 0x3003];
const RECIPIENT_TYPE = 0xc15, TO = 1, CC = 2, BCC = 3;
const ATTACHMENT = {
  title: 0x3001,
  data: 0x3701,
  shortName: 0x3704,
  name: 0x3707,
  type: 0x370e,
  id: 0x3712,
  hidden: 0x7ffe,
};
const NAMED = { location: 0x8208, start: 0x820d, end: 0x820e, email: 0x8083 };
const CONTACT = { company: [0x3a16, 0x3a17], phones: [0x3a08, 0x3a1c, 0x3a09], address: 0x3a15 };

function storagesOf(root: Storage, prefix: string): Storage[] {
  return [...root.storages.keys()].filter((name) => name.startsWith(prefix)).sort().map((name) =>
    root.storages.get(name)!
  );
}

/** Exchange's own addresses are long directory paths, which Outlook does not show. */
function person(properties: Properties, [name, ...addresses]: number[]): string {
  return mailbox(properties.text(name), addresses.map((id) => properties.text(id)).find((text) => text?.includes("@")));
}

function headersOf(root: Storage, message: Properties): Record<string, string | undefined> {
  const recipients = storagesOf(root, "__recip").map((storage) => new Properties(storage, message.encoding));
  const listed = (type: number): string =>
    recipients.filter((each) => (each.number(RECIPIENT_TYPE) ?? TO) % 16 === type).map((each) =>
      person(each, RECIPIENT)
    ).join(", ");
  const all = (ids: number[]): string => ids.map((id) => message.text(id)).filter(Boolean).join(", ");
  const named = namedIds(root);
  const [author, sender] = [person(message, AUTHOR), person(message, SENDER)];
  const isDelegated = author && message.text(AUTHOR[0]) !== message.text(SENDER[0]);
  return {
    From: isDelegated ? author : sender || author,
    Sender: isDelegated ? sender : undefined,
    To: listed(TO),
    Cc: listed(CC),
    Bcc: listed(BCC),
    Date: message.time(MESSAGE.sent) ?? message.time(MESSAGE.delivered),
    Subject: message.text(MESSAGE.subject),
    Start: message.time(named(NAMED.start)),
    End: message.time(named(NAMED.end)),
    Location: message.text(named(NAMED.location)),
    Company: all(CONTACT.company),
    Email: message.text(named(NAMED.email)),
    Phone: all(CONTACT.phones),
    Address: message.text(CONTACT.address),
  };
}

function attachmentOf(storage: Storage, encoding: string): RawAttachment {
  const properties = new Properties(storage, encoding);
  const name = properties.text(ATTACHMENT.name) ?? properties.text(ATTACHMENT.shortName) ??
    properties.text(ATTACHMENT.title);
  const inner = storage.storages.get(entryName(ATTACHMENT.data, "000d"));
  if (inner) {
    const isMail = inner.streams.has("__properties_version1.0");
    const title = (name ?? "attached").replace(/[/\\]/g, "-");
    return {
      name: isMail ? title.replace(/(\.msg)?$/i, ".msg") : title,
      inline: false,
      content: { child: inner.child, size: inner.size },
    };
  }
  return {
    name,
    mediaType: properties.text(ATTACHMENT.type),
    contentId: properties.text(ATTACHMENT.id),
    inline: (properties.number(ATTACHMENT.hidden) ?? 0) % 256 > 0,
    // An attachment that is only a link to a file has no data.
    content: properties.bytes(ATTACHMENT.data) ?? new Uint8Array(),
  };
}

function expanded(rtf: Uint8Array, maxHeldBytes: number): Uint8Array {
  // The library reads as far as the header says, and may take 64 bytes of memory for each one.
  if (rtf.length < 4 || viewOf(rtf).getUint32(0, true) + 4 > rtf.length) throw invalidDocument("its body ends early");
  if (rtf.length * 64 > maxHeldBytes) throw overLimit("maxHeldBytes", maxHeldBytes);
  try {
    return Uint8Array.from(decompressRTF([...rtf]));
  } catch (error) {
    throw invalidDocument("its body does not expand", error);
  }
}

export async function parseMsg(context: JobContext, maxHeldBytes: number): Promise<Message> {
  const root = rootStorage(context.read(0, context.size));
  const properties = new Properties(root);
  const [locale, htmlCodePage] = [properties.number(MESSAGE.locale), properties.number(MESSAGE.htmlCodePage)];
  properties.encoding = labelOf(
    properties.number(MESSAGE.codePage) ?? (locale ? codePageOfLocale(locale) : htmlCodePage),
  );

  const htmlBytes = properties.bytes(MESSAGE.html);
  const htmlEncoding = htmlCodePage ? labelOf(htmlCodePage) : properties.encoding;
  const html = htmlBytes
    ? new TextDecoder(htmlEncoding).decode(htmlBytes)
    : properties.text(MESSAGE.html, htmlEncoding);
  const text = properties.text(MESSAGE.text);
  const rtf = html || text ? undefined : properties.bytes(MESSAGE.rtf);
  const attachments = storagesOf(root, "__attach").map((storage) => attachmentOf(storage, properties.encoding));
  if (rtf) attachments.push({ name: "body.rtf", inline: false, content: expanded(rtf, maxHeldBytes) });
  const message = await messageOf({ headers: headersOf(root, properties), html, text, attachments });
  if (rtf) message.note = 'The body is in rich text alone. Read it with part "body.rtf".';
  if (message.body.length === 0 && /\.SMIME/i.test(properties.text(MESSAGE.kind) ?? "")) {
    message.note = "The body is signed or sealed with S/MIME. It lies in the attachment, and is not shown.";
  }
  return message;
}
