import type { Job } from "../../jobs/job.ts";
import type { Message } from "./message.ts";

export const emlJob: Job<null, Message> = { name: "eml", load: async () => (await import("./eml.ts")).parseEml };

export const msgJob: Job<null, Message> = { name: "msg", load: async () => (await import("./msg.ts")).parseMsg };
