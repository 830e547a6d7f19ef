/**
 * SQLite databases.
 *
 * @module
 */
import { defineFormat } from "../../format/define.ts";
import type { Format } from "../../format/format.ts";
import { hasSignature } from "../gzip/signature.ts";
import { SQLITE_WASM } from "./constants.ts";

/** Reads the tables of an SQLite database, with the rows in its WAL. Nothing is written or locked. */
export const sqlite: Format = defineFormat({
  name: "sqlite",
  summary: "SQLite",
  takes: ["part"],
  assets: [SQLITE_WASM],
  detect: ({ head }) => hasSignature(head, "SQLite format 3\0"),
  load: () => import("./converter.ts"),
});
