import { gzipSync } from "node:zlib";
import { bzip2Of123, sevenZipOf123, tar, xzOf123, zstdOf123 } from "../support/archives.js";
import { CONVERTED, parquet } from "../support/parquet.js";
import { database } from "../support/sqlite.js";
import { zip } from "../support/zip.js";

const fruit = { type: "bytes", converted: CONVERTED.string, rows: ["quince", null] };

export const samples = [
  { format: "gzip", name: "a.log.gz", content: () => new Uint8Array(gzipSync("one\ntwo\n")), shows: "two" },
  { format: "zstd", name: "a.log.zst", content: zstdOf123, shows: "3\t3" },
  { format: "bzip2", name: "a.log.bz2", content: bzip2Of123, shows: "3\t3" },
  { format: "xz", name: "a.log.xz", content: xzOf123, shows: "3\t3", edge: false },
  { format: "tar", name: "a.tar", content: () => tar(["src/a.txt", "one\n"]), shows: "src/a.txt (4 bytes)" },
  { format: "zip", name: "a.zip", content: () => zip({ "src/a.txt": "one\n" }), shows: "src/a.txt (4 bytes)" },
  { format: "7z", name: "a.7z", content: sevenZipOf123, shows: "é.txt (6 bytes)", edge: false },
  {
    format: "sqlite",
    name: "a.db",
    content: () => database({ "CREATE TABLE fruit(id, name)": [[1n, "quince"]] }),
    shows: "1 | quince",
  },
  {
    format: "parquet",
    name: "a.parquet",
    content: () => parquet({ sizes: { type: "int32", rows: [[1, 2], []] }, fruit }),
    shows: "[1,2] | quince",
  },
];
