import type { Job } from "../../jobs/job.ts";

/** A decoded block, with how many of the input's bytes it touched. */
export type Block = { bytes: Uint8Array; touched: number } | "cut" | "damaged";

/** Decodes the block that starts `bit` bits into the input. It cannot pause, and takes too long for the main thread. */
export const blockJob: Job<{ bit: number }, Block> = {
  name: "bzip2 block",
  load: async () => (await import("./block.ts")).decodeBlock,
};
