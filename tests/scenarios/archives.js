import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { constants, crc32, gzipSync } from "node:zlib";
import {
  bzip2Of123,
  joined,
  metered,
  sevenZipOf123,
  sevenZipOfOneName,
  tar,
  tarHeader,
  xzOf123,
  zstdOf123,
} from "../support/archives.js";
import { runs, seed } from "../support/fuzz.js";
import { catN, chunked, fails, linesOf, numbers, scenario, seeded, walk } from "../support/suite.js";
import { zip } from "../support/zip.js";

const gzip = (content) => new Uint8Array(gzipSync(content, { level: 1 }));
const read = async (world, name, content, input, options) =>
  await world.tool(options).read({ file_path: await world.file(name, content), ...input });
const withoutNumbers = ({ content }) => content.split("\n").flatMap((line) => /^ *\d+\t(.*)/.exec(line)?.[1] ?? []);

function noise(length) {
  const random = seeded(1);
  return new Uint8Array(length).map(() => random(256));
}

function remoteTool(world, files) {
  const cost = { bytes: 0 };
  return { cost, tool: world.tool({ fileSystem: metered(world.api.memoryFiles(files), cost), dedupe: false }) };
}

const COMPRESSED = { gz: () => gzip("1\n2\n3\n"), zst: zstdOf123, bz2: bzip2Of123, xz: xzOf123 };
const onWorkerd = globalThis.navigator?.userAgent === "Cloudflare-Workers";

for (const [extension, content] of Object.entries(COMPRESSED)) {
  if (extension === "xz" && onWorkerd) {
    scenario("compressed: xz is refused by name where it cannot be loaded", async (world) => {
      await fails(read(world, "a.xz", content()), "unsupported_format", /xz/);
    });
    continue;
  }

  scenario(`compressed: .${extension} files that were joined read as one`, async (world) => {
    const result = await read(world, `a.${extension}`, joined(content(), content()));
    assert.equal(result.content, catN([1, 2, 3, 1, 2, 3]));
    assert.equal(result.notice, undefined);
  });

  scenario(`compressed: a cut .${extension} gives what it has, and says so`, async (world) => {
    const result = await read(world, `a.${extension}`, joined(content(), content().subarray(0, 14)));
    assert.ok(result.content.startsWith(catN([1, 2, 3])));
    assert.match(result.notice, /cut short/);
  });
}

for (const extension of ["gz", "zst", "bz2"]) {
  scenario(`compressed: data after the end of a .${extension} is mentioned`, async (world) => {
    assert.match(
      (await read(world, `a.${extension}`, joined(COMPRESSED[extension](), "more"))).notice,
      /Other data follows/,
    );
  });
}

for (const [extension, fromEnd] of [["gz", 8], ["zst", 1]]) {
  scenario(`compressed: a .${extension} that fails its checksum is said to be damaged`, async (world) => {
    const bytes = COMPRESSED[extension]();
    bytes[bytes.length - fromEnd] ^= 1;
    assert.match((await read(world, `a.${extension}`, bytes)).notice, /damaged: what is shown may be wrong/);
  });
}

scenario("compressed: a file of which nothing decodes is invalid", async (world) => {
  await fails(read(world, "a.gz", joined([0x1f, 0x8b, 8], new Uint8Array(20).fill(255))), "invalid_document");
});

scenario("compressed: a zstd frame cannot ask for more memory than the limit", async (world) => {
  const hugeWindow = [0x28, 0xb5, 0x2f, 0xfd, 0, 20 << 3, 9, 0, 0, 65];
  await fails(read(world, "a.zst", joined(hugeWindow)), "file_too_large", /maxHeldBytes/);
});

const LOG_LINES = 400_000;
let log;
const gzippedLog = () => log ??= gzip(numbers(LOG_LINES));

scenario("compressed: offset, tail and find work past the first megabytes", async (world) => {
  const tool = world.tool();
  const file_path = await world.file("app.log.2.gz", gzippedLog());
  assert.equal((await tool.read({ file_path, tail: 1 })).content, catN([`line ${LOG_LINES}`], LOG_LINES));
  assert.equal((await tool.read({ file_path, offset: 250_000, limit: 1 })).content, catN(["line 250000"], 250_000));
  assert.match((await tool.read({ file_path, find: "line 399999" })).content, /399999\tline 399999/);
});

scenario("compressed: a second deep read of a gzip file fetches little of it", async (world) => {
  const { tool, cost } = remoteTool(world, { "/a.gz": gzippedLog() });
  await tool.read({ file_path: "/a.gz", tail: 1 });
  cost.bytes = 0;
  assert.equal((await tool.read({ file_path: "/a.gz", tail: 1 })).content, catN([`line ${LOG_LINES}`], LOG_LINES));
  assert.ok(cost.bytes < gzippedLog().length / 2, `${cost.bytes} of ${gzippedLog().length} bytes`);
});

scenario("compressed: a streamed log is not held to maxExpandedBytes", async (world) => {
  const options = { limits: { maxExpandedBytes: 1000 } };
  assert.equal((await read(world, "a.gz", gzippedLog(), { tail: 1 }, options)).startLine, LOG_LINES);
  assert.equal(
    (await read(world, "a.zip", zip({ log: numbers(900) }), { part: "log", tail: 1 }, options)).startLine,
    900,
  );
});

scenario("compressed: a bomb is held to maxExpandedBytes", async (world) => {
  const bomb = new Uint8Array(gzipSync("\n".repeat(2 ** 23)));
  const reading = read(world, "a.gz", bomb, { tail: 1 }, { limits: { maxExpandedBytes: 2 ** 22 } });
  await fails(reading, "file_too_large", /maxExpandedBytes/);
});

scenario("compressed: the optional fields of a gzip header are skipped", async (world) => {
  const member = gzip("text");
  const content = joined(member.subarray(0, 10), [2, 0, 0, 0], "name\0comment\0", [1, 2], member.subarray(10));
  content[3] = 2 | 4 | 8 | 16;
  assert.equal((await read(world, "a.gz", content)).content, catN(["text"]));
});

scenario("compressed: whatever zlib writes, at any setting, reads as the plain file does", async (world) => {
  const random = seeded(seed);
  for (let run = 0; run < runs(20); run++) {
    // Skewed letters make codes of every length, and repeats make matches near and far.
    const letter = () => String.fromCharCode(65 + Math.clz32(1 + random(2 ** 32 - 1)));
    let text = "";
    for (const length = random(40_000); text.length < length;) {
      const from = random(text.length);
      text += [
        letter,
        letter,
        () => "\n",
        () => letter().repeat(random(40)),
        () => text.slice(from, from + random(300)),
      ][random(5)]();
    }
    const options = { level: random(10), strategy: random(constants.Z_FIXED + 1), memLevel: 1 + random(9) };
    const tool = world.tool({ fileSystem: world.api.memoryFiles({ "/a": text, "/a.gz": gzipSync(text, options) }) });
    const [plain, unpacked] = [await walk(tool, { file_path: "/a" }), await walk(tool, { file_path: "/a.gz" })];
    assert.deepEqual(linesOf(unpacked), linesOf(plain), JSON.stringify(options));
    assert.doesNotMatch(unpacked.at(-1).notice ?? "", /gzip/);
  }
});

scenario("compressed: a walk gives every line, wherever the chunks end", async (world) => {
  const text = numbers(5000);
  for (const size of [1, 7]) {
    const fileSystem = chunked(world.api.memoryFiles({ "/a.gz": joined(gzip(text), gzip(text)) }), size);
    const pages = await walk(world.tool({ fileSystem }), { file_path: "/a.gz" });
    assert.equal(`${linesOf(pages).join("\n")}\n`, text + text);
  }
});

const FILES = { "a.txt": "first\n", "src/b.txt": "second\n", "src/.env": "KEY=1\n" };
const ARCHIVES = {
  "a.zip": () => zip(FILES),
  "a.tar": () => tar(...Object.entries(FILES)),
  "a.tgz": () => gzip(tar(...Object.entries(FILES))),
};

for (const [name, content] of Object.entries(ARCHIVES)) {
  scenario(`archives: ${name} lists its files with their sizes`, async (world) => {
    const listed = withoutNumbers(await read(world, name, content()));
    assert.deepEqual(listed, ["a.txt (6 bytes)", "src/b.txt (7 bytes)", "src/.env (6 bytes)"]);
  });

  scenario(`archives: a member of ${name} reads as the file that it is`, async (world) => {
    const { type, content: text } = await read(world, name, content(), { part: "src/b.txt" });
    assert.deepEqual([type, text], ["text", catN(["second"])]);
  });

  scenario(`archives: a folder of ${name} lists what is in it`, async (world) => {
    const listed = withoutNumbers(await read(world, name, content(), { part: "src/" }));
    assert.deepEqual(listed, ["src/b.txt (7 bytes)", "src/.env (6 bytes)"]);
  });

  scenario(`archives: a wrong part of ${name} gets a suggestion`, async (world) => {
    await fails(read(world, name, content(), { part: "src/c.txt" }), "not_found", /"src\/b.txt"/);
  });

  scenario(`archives: a secret in ${name} is refused`, async (world) => {
    await fails(read(world, name, content(), { part: "src/.env" }), "permission_denied");
  });
}

scenario("archives: a folder is named as loosely as a file is", async (world) => {
  const content = tar(["./", "", { type: "5" }], ["./cafe\u0301/a", ""], ["/etc/b", ""]);
  const listed = async (part) => withoutNumbers(await read(world, "a.tar", content, { part }));
  assert.deepEqual(await listed("/caf\u00e9/"), ["cafe\u0301/a (0 bytes)"]);
  assert.deepEqual(await listed("etc"), ["/etc/b (0 bytes)"]);
  assert.deepEqual(await listed("./"), await listed(undefined));
});

scenario("archives: a secret is refused under Windows separators too", async (world) => {
  await fails(read(world, "a.zip", zip({ "app\\.env": "KEY=1" }), { part: "app/.env" }), "permission_denied");
});

scenario("archives: a 7z member with a name outside ASCII is read", async (world) => {
  const reading = read(world, "a.7z", sevenZipOf123(), { part: "é.txt" });
  if (onWorkerd) await fails(reading, "unsupported_format", /7-Zip/);
  else assert.equal((await reading).content, catN([1, 2, 3]));
});

scenario("archives: a cut 7z is invalid, not empty", async (world) => {
  await fails(
    read(world, "a.7z", sevenZipOf123().subarray(0, 50)),
    onWorkerd ? "unsupported_format" : "invalid_document",
  );
});

scenario("archives: the first piece of a split archive is not said to be damaged", async (world) => {
  await fails(read(world, "a.z01", zip(FILES).subarray(0, 50)), "unsupported_format", /split/);
  if (onWorkerd) return;
  await fails(read(world, "a.7z.001", sevenZipOf123().subarray(0, 50)), "unsupported_format", /split/);
});

scenario("archives: a name cannot add a line to the listing, and is asked for as it is shown", async (world) => {
  const content = tar(["../a\nb", "inside\n"]);
  assert.deepEqual(withoutNumbers(await read(world, "a.tar", content)), ["../a\\u000ab (7 bytes)"]);
  assert.equal((await read(world, "a.tar", content, { part: "../a\\u000ab" })).content, catN(["inside"]));
});

scenario("archives: a link is shown and not followed", async (world) => {
  const content = tar(["a", "text"], ["b", "", { type: "2", target: "a" }]);
  assert.equal(withoutNumbers(await read(world, "a.tar", content))[1], 'b (symbolic link to "a")');
  await fails(read(world, "a.tar", content, { part: "b" }), "not_regular_file", /link to "a"/);
});

scenario("archives: a zip link whose target cannot be read does not fail the listing", async (world) => {
  const content = Buffer.from(zip({ a: "text", b: { content: "a", method: 12 } }));
  content.writeUInt16LE(0o120777, content.lastIndexOf("PK\x01\x02") + 40);
  assert.deepEqual(withoutNumbers(await read(world, "a.zip", content)), ["a (4 bytes)", "b (symbolic link)"]);
});

scenario("archives: an encrypted member is marked, and needs a password", async (world) => {
  const content = zip({ "a.txt": { content: "text", flags: 1 } });
  assert.deepEqual(withoutNumbers(await read(world, "a.zip", content)), ["a.txt (4 bytes, encrypted)"]);
  await fails(read(world, "a.zip", content, { part: "a.txt" }), "document_password");
});

scenario("archives: a jar may start with a script", async (world) => {
  const content = joined("#!/bin/sh\nexec java -jar $0\n", zip(FILES));
  assert.equal((await read(world, "a.jar", content, { part: "a.txt" })).content, catN(["first"]));
});

scenario("archives: a zip name that is not UTF-8 is read as code page 437", async (world) => {
  const content = Buffer.from(
    Buffer.from(zip({ "caf_.txt": "" })).toString("latin1").replaceAll("caf_", "caf\x82"),
    "latin1",
  );
  assert.deepEqual(withoutNumbers(await read(world, "a.zip", content)), ["café.txt (0 bytes)"]);
});

scenario("archives: a cut tar lists what it has, and says so", async (world) => {
  const result = await read(world, "a.tar", tar(...Object.entries(FILES)).subarray(0, 1600));
  assert.equal(withoutNumbers(result).length, 2);
  assert.match(result.notice, /listing stops early.*cut short/);
});

scenario("archives: of two tar entries with one name, the later is read", async (world) => {
  assert.equal((await read(world, "a.tar", tar(["a", "old"], ["a", "new"]), { part: "a" })).content, catN(["new"]));
});

scenario("archives: of two 7z entries with one name, the later is read", async (world) => {
  if (onWorkerd) return;
  assert.equal((await read(world, "a.7z", sevenZipOfOneName(), { part: "a" })).content, catN(["new"]));
});

scenario("archives: part reaches through three containers and no more", async (world) => {
  const nest = (depth) => depth ? zip({ z: nest(depth - 1) }) : "core\n";
  assert.equal((await read(world, "a.zip", nest(3), { part: "z/z/z" })).content, catN(["core"]));
  await fails(read(world, "b.zip", nest(4), { part: "z/z/z/z" }), "file_too_large", /nested/);
});

scenario("archives: too many entries are refused by the limit's name", async (world) => {
  const options = { limits: { maxEntries: 2 } };
  await fails(read(world, "a.zip", zip(FILES), {}, options), "file_too_large", /maxEntries/);
  assert.match((await read(world, "a.tar", ARCHIVES["a.tar"](), {}, options)).notice, /maxEntries/);
});

scenario("archives: a compressed tar is not expanded past the limit to find a member", async (world) => {
  const content = gzip(joined(tarHeader("huge", 2 ** 32), new Uint8Array(2 ** 21)));
  await fails(read(world, "a.tgz", content, { part: "next" }), "file_too_large", /maxExpandedBytes/);
});

scenario("archives: a zip member that is longer than it claims is invalid", async (world) => {
  const content = zip({ a: { content: "x".repeat(100_000), size: 10, crc: crc32("x".repeat(10)) } });
  await fails(read(world, "a.zip", content, { part: "a" }), "invalid_document");
});

scenario("archives: a small member of a remote zip or tar is fetched without the rest", async (world) => {
  const big = noise(2_000_000);
  const { tool, cost } = remoteTool(world, {
    "/a.zip": zip({ before: { content: big, stored: true }, a: "small\n", after: { content: big, stored: true } }),
    "/a.tar": tar(["before", big], ["a", "small\n"], ["after", big]),
  });
  for (const file_path of ["/a.zip", "/a.tar"]) {
    cost.bytes = 0;
    assert.equal((await tool.read({ file_path, part: "a" })).content, catN(["small"]));
    assert.ok(cost.bytes < 300_000, `${file_path}: ${cost.bytes} bytes`);
  }
});

scenario("archives: find says that it searched only the names", async (world) => {
  const { notice } = await read(world, "a.zip", zip({ "a.txt": "needle" }), { find: "needle" });
  assert.match(notice, /Only the listing was searched/);
});
