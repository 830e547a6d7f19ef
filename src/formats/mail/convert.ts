// A parsed mail as lines, and its attachments as files.
import { byteSize, quote } from "../../base/quote.ts";
import type { OpenFile } from "../../files/file_system.ts";
import type { Converter } from "../../format/define.ts";
import { overLimit, partNotFound } from "../../format/failures.ts";
import type { FileContext } from "../../format/format.ts";
import type { Job } from "../../jobs/job.ts";
import type { Message } from "./message.ts";

export function mailConverter(job: Job<null, Message>): Converter {
  async function parsed(file: OpenFile, context: FileContext): Promise<Message> {
    const { maxHeldBytes } = context.limits;
    if (file.size > maxHeldBytes) throw overLimit("maxHeldBytes", maxHeldBytes);
    const kept = context.recall<Message>("mail");
    if (kept) return kept;
    const message = await context.once("mail", () => context.run(job, null, file));
    context.keep("mail", message, file.size);
    return message;
  }

  return {
    async *convert(file, options) {
      const { headers, body, attachments, note } = await parsed(file, options);
      if (options.part !== undefined) throw partNotFound(options.part, attachments.map(({ name }) => name));
      if (note) options.note(note);
      for (const [name, value] of headers) yield `${name}: ${value}`;
      // Attachments come before the body, so that they are on the first page however long the thread is.
      for (const { name, bytes } of attachments) yield `Attachment: part ${quote(name)}, ${byteSize(bytes.length)}`;
      if (body.length > 0) yield "";
      for (const line of body) {
        yield typeof line === "string" ? line : { picture: attachments[line].bytes };
      }
    },
    async *members(file, context) {
      for (const { name, bytes } of (await parsed(file, context)).attachments) yield { name, open: () => bytes };
    },
  };
}
