import type { Job } from "../../jobs/job.ts";
import type { Message } from "./message.ts";

/** Its argument is `maxHeldBytes`. */
export type MailJob = Job<number, Message>;

export const emlJob: MailJob = { name: "eml", load: async () => (await import("./eml.ts")).parseEml };

export const msgJob: MailJob = { name: "msg", load: async () => (await import("./msg.ts")).parseMsg };
