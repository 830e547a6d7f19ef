// Generates the files of the archive benchmarks, once.
import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { constants, deflateRawSync, gzipSync } from "node:zlib";
import { joined, tarHeader } from "../../../../tests/support/archives.js";
import { seeded } from "../../../../tests/support/suite.js";
import { zip } from "../../../../tests/support/zip.js";

const FOLDER = join(fs.realpathSync(tmpdir()), "theus-read-bench", "archives");
const MIB = 2 ** 20;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

function log(megabytes) {
  const random = seeded(1);
  const line = (n) =>
    `${new Date(1.8e12 + 37 * n).toISOString()} ${["INFO", "INFO", "WARN"][random(3)]} worker-${random(16)} ` +
    `GET /api/items/${random(1e5)} status ${[200, 200, 404][random(3)]} took ${random(900)} ms\n`;
  const block = Buffer.from(times(125_000, line).join(""));
  return gzipSync(Buffer.concat(Array(Math.ceil(megabytes * 1e6 / block.length)).fill(block)));
}

/** 1 GB of stored members with a small one among them. */
function writeLargeZip(path) {
  const folder = fs.mkdtempSync(join(FOLDER, "members-"));
  for (const name of times(1000, (n) => join(folder, `${n}.bin`))) {
    fs.writeFileSync(name, "");
    fs.truncateSync(name, 1e6);
  }
  fs.writeFileSync(join(folder, "500.txt"), "small\n");
  execFileSync("sh", ["-c", 'zip -q0 "$0" *', path], { cwd: folder });
  fs.rmSync(folder, { recursive: true });
}

function zerosInZip(mebibytes, size) {
  const piece = deflateRawSync(Buffer.alloc(MIB), { finishFlush: constants.Z_FULL_FLUSH });
  return zip({ zeros: { data: joined(...Array(mebibytes).fill(piece), [3, 0]), size } });
}

/** A directory of entries that all point at the one header. */
function manyInZip(count) {
  const one = Buffer.from(zip({ "0000000": "" }));
  const [start, end] = [one.indexOf("PK\x01\x02"), one.indexOf("PK\x05\x06")];
  const directory = Buffer.alloc(count * (end - start), one.subarray(start, end));
  for (let n = 0; n < count; n++) directory.write(String(n).padStart(7, "0"), (n + 1) * (end - start) - 7);
  one.writeUInt32LE(directory.length, end + 12);
  return joined(one.subarray(0, start), directory, one.subarray(end));
}

const repeatedInGzip = (bytes, count) => joined(...Array(count).fill(gzipSync(bytes)));
const zerosBy = (program) => joined(...Array(4096).fill(execFileSync(program, { input: Buffer.alloc(16 * MIB) })));
const nested = (depth, wrap) => depth ? wrap(nested(depth - 1, wrap)) : "core\n";

const CONTENTS = {
  "200 MB.log.gz": () => log(200),
  "40 MB.log.gz": () => log(40),
  "lines.gz": () => repeatedInGzip(Buffer.alloc(16 * MIB, "\n"), 4096),
  "zeros.gz": () => repeatedInGzip(Buffer.alloc(16 * MIB), 4096),
  "zeros.zst": () => zerosBy("zstd"),
  "zeros.bz2": () => zerosBy("bzip2"),
  "zeros.xz": () => zerosBy("xz"),
  "pdf.gz": () => joined(gzipSync("%PDF-1.7\n"), repeatedInGzip(Buffer.alloc(16 * MIB), 4096)),
  "zeros.tgz": () => joined(gzipSync(tarHeader("zeros", 2 ** 33 - 512)), repeatedInGzip(Buffer.alloc(16 * MIB), 512)),
  "zeros.zip": () => zerosInZip(4000, 4000 * MIB),
  "lying.zip": () => zerosInZip(4000, MIB),
  "deep.zip": () => nested(50, (inner) => zip({ z: inner })),
  "deep.gz": () => nested(50, gzipSync),
  "million.zip": () => manyInZip(1e6),
  "half million.zip": () => manyInZip(499_000),
  "million.tgz": () => repeatedInGzip(joined(...times(1000, (n) => tarHeader(`file ${n}`, 0))), 1000),
};

export function input(name) {
  const path = join(FOLDER, name);
  if (fs.existsSync(path)) return path;
  fs.mkdirSync(FOLDER, { recursive: true });
  if (name === "1 GB.zip") writeLargeZip(path);
  else fs.writeFileSync(path, CONTENTS[name]());
  return path;
}
