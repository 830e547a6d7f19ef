// Internet mail.
import PostalMime, { type Address, type Email } from "postal-mime";
import { codeOf } from "../../files/file_system.ts";
import { invalidDocument } from "../../format/failures.ts";
import type { JobContext } from "../../jobs/job.ts";
import { mailbox, type Message, messageOf } from "./message.ts";

const ENCRYPTED = /^(multipart\/encrypted|application\/(x-)?pkcs7-mime)/i;

function addressList(addresses: (Address | undefined)[] = []): string {
  return addresses.flatMap((entry) => {
    if (!entry) return [];
    return entry.group ? `${entry.name}: ${addressList(entry.group)};` : mailbox(entry.name, entry.address);
  }).join(", ");
}

async function parse(bytes: Uint8Array): Promise<Email> {
  try {
    // It would give the date of a mail that is forwarded inline in this machine's zone and order, and name neither.
    return await PostalMime.parse(bytes, { forceRfc822Attachments: true });
  } catch (error) {
    // The parser takes any bytes, and fails only at its limits on nesting, parts and headers.
    throw String(codeOf(error)).startsWith("EMAX") ? invalidDocument((error as Error).message, error) : error;
  }
}

export async function parseEml(context: JobContext): Promise<Message> {
  const bytes = context.read(0, context.size);
  const mail = await parse(bytes[0] === 0xef ? bytes.subarray(3) : bytes);
  const header = (name: string): string | undefined => mail.headers.find(({ key }) => key === name)?.value;
  const message = await messageOf({
    headers: {
      From: addressList([mail.from]),
      Sender: mail.sender?.address === mail.from?.address ? undefined : addressList([mail.sender]),
      "Reply-To": addressList(mail.replyTo),
      To: addressList(mail.to),
      Cc: addressList(mail.cc),
      Bcc: addressList(mail.bcc),
      // As written, since the parsed one has lost the sender's time zone.
      Date: header("date"),
      Subject: mail.subject,
    },
    html: mail.html,
    text: mail.text,
    attachments: mail.attachments.map(({ filename, mimeType, contentId, disposition, related, content }) => ({
      name: filename,
      mediaType: mimeType,
      contentId,
      inline: disposition === "inline" || related === true,
      content: new Uint8Array(content as ArrayBuffer),
    })),
  });
  if (ENCRYPTED.test(header("content-type") ?? "")) {
    message.note = "The body is sealed with S/MIME or PGP, and is not shown.";
  }
  return message;
}
