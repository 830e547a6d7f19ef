import assert from "node:assert/strict";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { tar } from "../support/archives.js";
import { diskTest } from "../support/local.js";
import { CODECS, parquet } from "../support/parquet.js";
import { database, wal } from "../support/sqlite.js";
import { numbers } from "../support/suite.js";
import { zip } from "../support/zip.js";
import { withWorker } from "./miniflare.js";
import { bundle } from "./tools.js";

diskTest("workerd: archives and data are read from R2", async ({ dir, t }) => {
  const log = numbers(400_000);
  const ids = {
    type: "int32",
    rows: Array.from({ length: 5000 }, (_, index) => 3 * (index + 1)),
  };
  const files = {
    "a.gz": gzipSync(log),
    "a.tgz": gzipSync(tar(["log", log], ["last", "the end"])),
    "a.zip": zip({ log }),
    "a.db": database({ "CREATE TABLE t(v)": [["old"]] }, { walMode: true }),
    "a.db-wal": wal([{ rows: [["from the WAL"]], commits: true }]),
    "a.parquet": parquet({ ids }, { groupRows: 2000, pageValues: 500, codec: CODECS.gzip, compress: gzipSync }),
  };
  const reads = [
    [{ file_path: "/a.gz", tail: 1 }, /400000\tline 400000/],
    [{ file_path: "/a.tgz", part: "last" }, /1\tthe end/],
    [
      { file_path: "/a.zip", part: "log", offset: 300_000, limit: 1 },
      /300000\tline 300000/,
    ],
    [{ file_path: "/a.db" }, /1\tfrom the WAL/],
    [{ file_path: "/a.parquet", offset: 4321, limit: 1 }, /4321\t12963/],
  ];

  await bundle(join(import.meta.dirname, "fixtures/archive_worker.js"), dir);
  await withWorker(dir, {}, async (worker) => {
    const bucket = await worker.getR2Bucket("FILES");
    for (const [key, content] of Object.entries(files)) {
      await bucket.put(key, new Uint8Array(content));
    }
    for (const [input, shown] of reads) {
      await t.test(input.file_path, async () => {
        const response = await worker.dispatchFetch("http://localhost/", {
          method: "POST",
          body: JSON.stringify(input),
        });
        assert.match(await response.text(), shown);
      });
    }
  });
});
