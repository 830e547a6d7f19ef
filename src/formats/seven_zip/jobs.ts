import type { Job } from "../../jobs/job.ts";
import type { Listed } from "../zip/listing.ts";

export const LIBARCHIVE_WASM = "libarchive-wasm/dist/libarchive.wasm";

export const listJob: Job<{ maxEntries: number }, Listed[]> = {
  name: "7z list",
  load: async () => (await import("./libarchive.ts")).list,
};

/** Gives the content of the entry at `index`. */
export const extractJob: Job<{ index: number }, Uint8Array> = {
  name: "7z extract",
  load: async () => (await import("./libarchive.ts")).extract,
};
