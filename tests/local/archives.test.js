// What the tool shows is compared with what the usual programs give, on files that they wrote.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { NODE } from "../../scripts/tools.js";
import { command, diskTest, modulePath, runtime } from "../support/local.js";
import { fails, linesOf, seeded, walk } from "../support/suite.js";

const shellTest = process.platform === "linux" ? diskTest : () => {};
const env = { ...process.env, LC_ALL: "C.UTF-8" };
const shell = (cwd, script) => execFileSync("sh", ["-ec", script], { cwd, env, encoding: "utf8", maxBuffer: 2 ** 26 });
const split = (text) => text.split("\n").slice(0, -1);
const numbered = (pages) =>
  pages.flatMap(({ content }) => [...content.matchAll(/^ *\d+\t(.*)/gm)].map(([, text]) => text));

function logText(lines) {
  const random = seeded(3);
  return Array.from({ length: lines }, (_, line) => `${line} GET /items/${random(1e6)} took ${random(900)} ms\n`).join(
    "",
  );
}

for (
  const program of [
    "gzip",
    "zstd",
    "zstd -19",
    "zstd --zstd=wlog=12",
    "zstd --long=27",
    "bzip2 -1",
    "xz",
    "xz -T2 --block-size=300000",
  ]
) {
  shellTest(`archives: equal to ${program}`, async ({ dir, file, tool }) => {
    file("log", logText(20_000));
    const expected = split(
      shell(dir, `${program} <log >a; echo between | ${program} >>a; ${program} <log >>a; ${program} -dc <a`),
    );
    const [reader, file_path] = [tool(), join(dir, "a")];
    const pages = await walk(reader, { file_path });
    assert.deepEqual(linesOf(pages), expected);
    assert.doesNotMatch(pages.at(-1).notice ?? "", /damaged|cut short/);
    assert.deepEqual(
      linesOf([await reader.read({ file_path, offset: 30_000, limit: 3 })]),
      expected.slice(29_999, 30_002),
    );
  });
}

const LONG = `${"long folder/".repeat(12)}größe.txt`;
const FILES = { "a.txt": logText(50), "empty": "", [LONG]: "deep\n", "b/log": logText(40_000) };
const ARCHIVERS = {
  "GNU tar": { create: "tar --format=gnu -cf ../a *", list: "tar -tf a", extract: "tar -xOf a" },
  "pax tar in zstd": { create: "tar --format=pax --zstd -cf ../a *", list: "tar -tf a", extract: "tar -xOf a" },
  "ustar in bzip2": { create: "tar --format=ustar -cjf ../a *", list: "tar -tf a", extract: "tar -xOf a" },
  "zip": { create: "zip -qr ../a.zip *; mv ../a.zip ../a", list: "unzip -Z1 a", extract: "unzip -p a" },
  "Zip64": { create: "zip -qr -fz -0 ../a.zip *; mv ../a.zip ../a", list: "unzip -Z1 a", extract: "unzip -p a" },
  "zip from a pipe": { create: "zip -qr - * | cat >../a", list: "unzip -Z1 a", extract: "unzip -p a" },
  "Deflate64": { create: "7z a -tzip -mm=deflate64 ../a. *", list: "unzip -Z1 a", extract: "7z x -so a" },
  "7z": { create: "7z a ../a. *", list: "7z l -slt -ba a | sed -n 's/^Path = //p'", extract: "7z x -so a" },
};

for (const [name, { create, list, extract }] of Object.entries(ARCHIVERS)) {
  shellTest(`archives: equal to ${name}`, async ({ dir, file, tool }) => {
    for (const [path, content] of Object.entries(FILES)) file(`in/${path}`, content);
    shell(join(dir, "in"), create);
    const [reader, file_path] = [tool(), join(dir, "a")];
    const bare = (line) => line.replace(/\/$| \(.*\)$/, "");
    assert.deepEqual(numbered(await walk(reader, { file_path })).map(bare), split(shell(dir, list)).map(bare));
    for (const part of Object.keys(FILES)) {
      assert.deepEqual(linesOf(await walk(reader, { file_path, part })), split(shell(dir, `${extract} '${part}'`)));
    }
  });
}

for (const create of ["zip -qy a.zip link; mv a.zip a", "7z a -snl a. link"]) {
  shellTest(`archives: the link that ${create.split(" ")[0]} stored is not followed`, async ({ dir, file, tool }) => {
    file("target", "outside");
    shell(dir, `ln -s target link; ${create}`);
    assert.deepEqual(numbered([await tool().read({ file_path: join(dir, "a") })]), [
      'link (symbolic link to "target")',
    ]);
    await fails(tool().read({ file_path: join(dir, "a"), part: "link" }), "not_regular_file");
  });
}

for (
  const create of [
    "zip -qP word a.zip f; mv a.zip a",
    "7z a -tzip -mem=AES256 -pword a. f",
    "7z a -pword a. f",
    "7z a -pword -mhe a. f",
  ]
) {
  shellTest(`archives: ${create} needs a password`, async ({ dir, file, tool }) => {
    file("f", "text");
    shell(dir, create);
    await fails(tool().read({ file_path: join(dir, "a"), part: "f" }), "document_password");
  });
}

shellTest("archives: what 7z took from a pipe is a file", async ({ dir, tool }) => {
  shell(dir, "echo piped | 7z a -sidump a.");
  assert.deepEqual(linesOf([await tool().read({ file_path: join(dir, "a"), part: "dump" })]), ["piped"]);
});

const TABLES = `
  CREATE TABLE t(id INTEGER PRIMARY KEY, name TEXT, score REAL, twice AS (2 * id));
  CREATE INDEX by_name ON t(name);
  INSERT INTO t SELECT value * 3, 'näme ' || (value * 7919 % 1000), value / 4.0 FROM generate_series(1, 6000);
  DELETE FROM t WHERE id % 21 = 0;
  ALTER TABLE t ADD COLUMN added DEFAULT 5;
  CREATE TABLE w(k TEXT PRIMARY KEY, v) WITHOUT ROWID;
  INSERT INTO w SELECT name || id, iif(id % 2, NULL, -id) FROM t;`;
const DATABASES = {
  "a rollback journal": "",
  "UTF-16 and small pages": "PRAGMA encoding = 'UTF-16le'; PRAGMA page_size = 512;",
  "all its rows in the WAL": ".dbconfig no_ckpt_on_close on\nPRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 0;",
};

for (const [name, settings] of Object.entries(DATABASES)) {
  shellTest(`sqlite: equal to sqlite3 with ${name}, and nothing is written`, async ({ dir, file, tool }) => {
    file("sql", settings + TABLES);
    shell(dir, "sqlite3 a.db <sql");
    const contents = () => fs.readdirSync(dir).map((name) => [name, fs.readFileSync(join(dir, name), "hex")]);
    const before = contents();
    const shown = {};
    for (const part of ["t", "w"]) shown[part] = numbered(await walk(tool(), { file_path: join(dir, "a.db"), part }));
    assert.deepEqual(contents(), before);
    for (const part of ["t", "w"]) {
      assert.deepEqual(
        shown[part],
        split(shell(dir, `sqlite3 -nullvalue NULL -separator ' | ' a.db 'SELECT * FROM ${part}'`)),
      );
    }
  });
}

/** Every commit gives all rows one positive number. A small cache makes the work before it spill to the disk. */
const TRANSACTIONS =
  `BEGIN; UPDATE t SET n = -n; ROLLBACK; BEGIN; UPDATE t SET n = -n; UPDATE t SET n = 1 - n; COMMIT;\n`;

for (const mode of ["WAL", "DELETE", "PERSIST"]) {
  shellTest(`sqlite: beside a ${mode} writer, a read gives one commit or file_changed`, async ({ dir, tool }) => {
    shell(
      dir,
      `sqlite3 a.db "CREATE TABLE t(n, pad); INSERT INTO t SELECT 1, zeroblob(300) FROM generate_series(1, 600)"`,
    );
    const writer = spawn("sqlite3", ["-bail", "a.db"], { cwd: dir, stdio: ["pipe", "ignore", "inherit"] });
    writer.stdin.write(`PRAGMA journal_mode = ${mode}; PRAGMA cache_size = 5; PRAGMA wal_autocheckpoint = 300;\n`);
    const [reader, random, seen] = [tool({ dedupe: false }), seeded(5), new Set()];
    try {
      for (let attempt = 0, refused = false; attempt < 60 || seen.size < 3; attempt++) {
        assert.ok(attempt < 1000, "no read succeeds");
        const write = () => writer.stdin.write(TRANSACTIONS.repeat(1 + random(3)));
        // After a refusal the writer is left to finish, or it could be busy for ever.
        const timer = refused ? undefined : setTimeout(write, random(35));
        const result = await reader.read({ file_path: join(dir, "a.db"), part: "t" }).catch((error) => error);
        clearTimeout(timer);
        refused = result.code === "file_changed";
        if (refused) continue;
        assert.ok(result.content, result.stack);
        const values = numbered([result]).map((row) => parseInt(row));
        assert.ok(values[0] > 0, "an uncommitted row");
        assert.deepEqual(values, Array(600).fill(values[0]));
        seen.add(values[0]);
      }
    } finally {
      writer.stdin.end();
    }
    assert.deepEqual(await once(writer, "exit"), [0, null], "the writer was kept from its work");
  });
}

/** Runs `use` while sqlite3 waits in the middle of a transaction that has spilled to the file. */
async function duringSpill(dir, mode, change, use) {
  shell(
    dir,
    `sqlite3 a.db "CREATE TABLE t(n, pad); INSERT INTO t SELECT 1, zeroblob(300) FROM generate_series(1, 150)"`,
  );
  const writer = spawn("sqlite3", ["-bail", "a.db"], { cwd: dir, stdio: ["pipe", "pipe", "inherit"] });
  writer.stdin.write(`.output /dev/null\nPRAGMA journal_mode = ${mode}; PRAGMA cache_size = 5; BEGIN; ${change};\n`);
  writer.stdin.write(".output\nSELECT 'waiting';\n");
  try {
    await once(writer.stdout, "data");
    await use({ file_path: join(dir, "a.db"), part: "t" });
  } finally {
    writer.stdin.end("COMMIT;\n");
    await once(writer, "exit");
  }
}

for (const mode of ["OFF", "MEMORY", "DELETE"]) {
  shellTest(`sqlite: an open transaction is not shown with journal ${mode} unreadable`, async ({ dir, tool }) => {
    const reader = tool({ permissions: { deny: ["*-journal"] } });
    await duringSpill(dir, mode, "UPDATE t SET n = -7", (input) => fails(reader.read(input), "file_changed", /locked/));
    assert.match((await reader.read({ file_path: join(dir, "a.db"), part: "t" })).content, /150\t-7/);
  });
}

shellTest("sqlite: where locks cannot be seen, a file that has outgrown its header is not shown", async (world) => {
  const open = async (...args) => {
    const file = await world.api.diskFiles.open(...args);
    return file && { ...file, isLockedAt: undefined };
  };
  const reader = world.tool({ fileSystem: { open } });
  const change = "UPDATE t SET n = -7; INSERT INTO t SELECT * FROM t";
  await duringSpill(
    world.dir,
    "OFF",
    change,
    (input) => fails(reader.read(input), "file_changed", /middle of a write/),
  );
});

shellTest("sqlite: a read leaves the locks of a connection in the same process", ({ dir, file }) => {
  const script = file(
    "host.mjs",
    `import fs from "node:fs";
    import process from "node:process";
    import { spawnSync } from "node:child_process";
    import { DatabaseSync } from "node:sqlite";
    import { createReadTool } from ${JSON.stringify(modulePath(`runtimes/${runtime}`))};
    const database = new DatabaseSync("a.db");
    database.exec("PRAGMA journal_mode = WAL; CREATE TABLE t(n); INSERT INTO t VALUES (5)");
    const descriptors = [];
    for (let reads = 0; reads < 5; reads++) {
      await createReadTool().read({ file_path: fs.realpathSync("a.db") });
      const { stdout } = spawnSync("ls", ["-l", "/proc/" + process.pid + "/fd"], { encoding: "utf8" });
      descriptors.push(stdout.match(/a.db$/gm).length);
    }
    // A process that takes itself for the last connection deletes the WAL.
    spawnSync("sqlite3", ["a.db", "SELECT * FROM t"]);
    console.log([fs.existsSync("a.db-wal"), descriptors[4] - descriptors[1]].join(" "));
    database.close();`,
  );
  // Node 20 has no SQLite of its own.
  const [program, args] = runtime === "node" ? [NODE, ["--no-warnings", script]] : command(script);
  assert.equal(execFileSync(program, args, { cwd: dir, encoding: "utf8" }), "true 0\n");
});
