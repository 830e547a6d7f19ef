/**
 * Apache Parquet files.
 *
 * @module
 */
import { defineFormat } from "../../format/define.ts";
import type { Format } from "../../format/format.ts";
import { hasSignature } from "../gzip/signature.ts";

/** Reads a Parquet file as a table, by range. */
export const parquet: Format = defineFormat({
  name: "parquet",
  summary: "Parquet",
  takes: ["part"],
  detect: ({ head, isText }) => !isText && (hasSignature(head, "PAR1") || hasSignature(head, "PARE")),
  load: () => import("./converter.ts"),
});
