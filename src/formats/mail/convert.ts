// A parsed mail as lines, and its attachments as files.
import { byteSize, quote } from "../../base/quote.ts";
import { bytesOf } from "../../files/bytes_of.ts";
import type { OpenFile } from "../../files/file_system.ts";
import type { Converter } from "../../format/define.ts";
import { overLimit, partNotFound } from "../../format/failures.ts";
import type { FileContext } from "../../format/format.ts";
import { withRoot } from "../compound/storages.ts";
import { decode, parseHollow } from "./hollow.ts";
import { emlJob, type MailJob, msgJob } from "./jobs.ts";
import type { Attachment, Message } from "./message.ts";

async function bytesIn({ content }: Attachment, file: OpenFile, context: FileContext): Promise<Uint8Array> {
  if (content instanceof Uint8Array) return content;
  return "child" in content ? withRoot(await bytesOf(file), content.child) : decode(file, content, context);
}

const MAX_NAMED = 5;

function notSearched(attachments: Attachment[]): string {
  const names = attachments.slice(0, MAX_NAMED).map(({ name }) => quote(name, 100)).join(", ");
  return `Attachments were not searched; pass one as part: ${names}${
    attachments.length > MAX_NAMED ? " and more" : ""
  }.`;
}

/** `shortcut` is tried before the job is given the whole file. */
function mailConverter(job: MailJob, shortcut?: typeof parseHollow): Converter {
  async function parsed(file: OpenFile, context: FileContext, bodyOnly: boolean): Promise<Message> {
    const { maxHeldBytes } = context.limits;
    if (file.size > maxHeldBytes) throw overLimit("maxHeldBytes", maxHeldBytes);
    const key = bodyOnly ? "mail body" : "mail";
    const kept = context.recall<Message>(key);
    if (kept) return kept;
    const message = await context.once(key, async () => {
      const parse = (bytes: Uint8Array): Promise<Message> => context.run(job, { bodyOnly: false, maxHeldBytes }, bytes);
      return await shortcut?.(file, context, parse) ??
        context.run(job, { bodyOnly, maxHeldBytes }, file);
    });
    context.keep(key, message, file.size);
    return message;
  }

  return {
    async *convert(file, options) {
      const { headers, body, attachments, note } = await parsed(file, options, options.part === undefined);
      if (options.part !== undefined) throw partNotFound(options.part, attachments.map(({ name }) => name));
      if (note) options.note(note);
      if (options.intent === "find" && attachments.length) options.note(notSearched(attachments));
      for (const [name, value] of headers) yield `${name}: ${value}`;
      // Attachments come before the body, so that they are on the first page however long the thread is.
      for (const { name, size } of attachments) yield `Attachment: part ${quote(name)}, ${byteSize(size)}`;
      if (body.length > 0) yield "";
      for (const line of body) {
        yield typeof line === "string" ? line : { picture: () => bytesIn(attachments[line], file, options) };
      }
    },
    async *members(file, context) {
      for (const attachment of (await parsed(file, context, false)).attachments) {
        yield { name: attachment.name, open: () => bytesIn(attachment, file, context) };
      }
    },
  };
}

export const emlConverter: Converter = mailConverter(emlJob, parseHollow);
export const msgConverter: Converter = mailConverter(msgJob);
