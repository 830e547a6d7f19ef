// Outlook's messages, appointments and contacts, parsed off the thread.
import { TextDecoder } from "@exodus/bytes/encoding.js";
import { decompressRTF } from "@kenjiuno/decompressrtf";
import library, { type FieldsData } from "@kenjiuno/msgreader";
import { invalidDocument } from "../../format/failures.ts";
import type { JobContext } from "../../jobs/job.ts";
import { compoundStreams } from "../compound/streams.ts";
import { codePageOfLocale, labelOf } from "./code_pages.ts";
import { mailbox, type Message, messageOf, type RawAttachment } from "./message.ts";

/** The package is CommonJS, whose default export some loaders unwrap and some do not. */
const MsgReader = library.default ?? library;

interface Parsed {
  fields: FieldsData;
  contents: Uint8Array[];
  rtf?: Uint8Array;
}

/** All use of the library, which reports damage by throwing whatever it runs into. */
function parse(bytes: Uint8Array): Parsed {
  const open = (ansiEncoding?: string) => {
    const reader = new MsgReader(new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
    reader.parserConfig = { ansiEncoding };
    return reader;
  };
  try {
    // The code page is one of the fields, so they are read twice.
    const { messageCodepage, messageLocaleId, internetCodepage } = open().getFileData();
    const reader = open(
      labelOf(messageCodepage ?? (messageLocaleId ? codePageOfLocale(messageLocaleId) : internetCodepage)),
    );
    const fields = reader.getFileData();
    // An attachment that is only a link to a file has no data.
    const contents = fields.attachments!.map((attachment) =>
      attachment.dataId === undefined && !attachment.innerMsgContent
        ? new Uint8Array()
        : reader.getAttachment(attachment).content
    );
    const onlyRtf = fields.body || fields.html || fields.bodyHtml ? undefined : fields.compressedRtf;
    return { fields, contents, rtf: onlyRtf && Uint8Array.from(decompressRTF([...onlyRtf])) };
  } catch (error) {
    throw invalidDocument("its Outlook fields cannot be read", error);
  }
}

/** A field has whatever type the file gives it. */
const text = (value: unknown): string | undefined => typeof value === "string" ? value : undefined;

/** Exchange's own addresses are long directory paths, which Outlook does not show. */
const internetAddress = (...addresses: unknown[]): string | undefined =>
  addresses.map(text).find((one) => one?.includes("@"));

function headersOf(fields: FieldsData): Record<string, string | undefined> {
  const recipients = (type: string): string =>
    fields.recipients!.filter(({ recipType = "to" }) => recipType === type)
      .map(({ name, smtpAddress, email }) => mailbox(text(name), internetAddress(smtpAddress, email))).join(", ");
  const all = (...values: unknown[]): string => values.map(text).filter(Boolean).join(", ");
  return {
    From: mailbox(text(fields.senderName), internetAddress(fields.senderSmtpAddress, fields.senderEmail)),
    To: recipients("to"),
    Cc: recipients("cc"),
    Bcc: recipients("bcc"),
    Date: text(fields.clientSubmitTime ?? fields.messageDeliveryTime),
    Subject: text(fields.subject),
    Start: text(fields.apptStartWhole),
    End: text(fields.apptEndWhole),
    Location: text(fields.apptLocation),
    Company: all(fields.companyName, fields.title),
    Email: text(fields.email1EmailAddress),
    Phone: all(fields.businessTelephoneNumber, fields.mobileTelephoneNumber, fields.homeTelephoneNumber),
    Address: text(fields.postalAddress),
  };
}

export function parseMsg(_: null, context: JobContext): Message {
  const bytes = context.read(0, context.size);
  compoundStreams(bytes);
  const { fields, contents, rtf } = context.bounded(() => parse(bytes));
  const attachments = fields.attachments!.map((attachment, index): RawAttachment => ({
    name: attachment.innerMsgContent
      ? `${(text(attachment.name) ?? "message").replace(/[/\\]/g, "-")}.msg`
      : text(attachment.fileName ?? attachment.fileNameShort ?? attachment.name),
    mediaType: text(attachment.attachMimeTag),
    contentId: text(attachment.pidContentId),
    inline: attachment.attachmentHidden === true,
    bytes: contents[index],
  }));
  if (rtf) attachments.push({ name: "body.rtf", inline: false, bytes: rtf });
  const html = fields.html instanceof Uint8Array
    ? new TextDecoder(labelOf(fields.internetCodepage)).decode(fields.html)
    : text(fields.bodyHtml);
  const message = messageOf({ headers: headersOf(fields), html, text: text(fields.body), attachments });
  if (rtf) message.note = 'The body is in rich text alone. Read it with part "body.rtf".';
  return message;
}
