import type { Job, JobContext } from "../../jobs/job.ts";
import type { Message } from "./message.ts";

type Parse = (context: JobContext, maxHeldBytes: number) => Promise<Message>;

/** With `bodyOnly`, the attachments that are not in the body come back empty, since to post them takes time. */
export type MailJob = Job<{ bodyOnly: boolean; maxHeldBytes: number }, Message>;

function mailJob(name: string, loadParser: () => Promise<Parse>): MailJob {
  return {
    name,
    inlineBytes: 128 * 1024,
    async load() {
      const parse = await loadParser();
      return async ({ bodyOnly, maxHeldBytes }, context) => {
        const message = await parse(context, maxHeldBytes);
        const pictures = new Set(message.body.filter((line) => typeof line === "number"));
        for (const [index, attachment] of message.attachments.entries()) {
          if (bodyOnly && !pictures.has(index)) attachment.content = new Uint8Array();
        }
        return message;
      };
    },
  };
}

export const emlJob: MailJob = mailJob("eml", async () => (await import("./eml.ts")).parseEml);

export const msgJob: MailJob = mailJob("msg", async () => (await import("./msg.ts")).parseMsg);
