/**
 * zip archives, such as `.zip`, `.jar` and `.whl`.
 *
 * @module
 */
import { defineFormat } from "../../format/define.ts";
import type { Format } from "../../format/format.ts";
import { hasSignature } from "../gzip/signature.ts";

/** An entry, the end of an empty archive, and the mark of a split one that fitted in one file. */
const SIGNATURES = ["PK\x03\x04", "PK\x05\x06", "PK00PK", "PK\x07\x08PK"];
/** A zip is found from its end, so a launch script may come first. */
const MAY_HAVE_PREFIX = ["jar", "war", "pyz", "pex"];

/** Lists a zip archive, and reads its members by `part`. List it after the documents that are zips inside. */
export const zip: Format = defineFormat({
  name: "zip",
  summary: "zip",
  takes: ["part"],
  assets: ["inflate"],
  detect: ({ head, extension, isText }) =>
    SIGNATURES.some((signature) => hasSignature(head, signature)) || !isText && MAY_HAVE_PREFIX.includes(extension),
  load: () => import("./converter.ts"),
});
