/**
 * Refuses what no other format reads, by name where its signature is known. It claims any file, so it is listed last.
 *
 * @module
 */
import type { Format } from "../../format/format.ts";

/** Any other file. */
export const foreign: Format = { name: "foreign", detect: () => true, load: () => import("./read.ts") };
