import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import process from "node:process";

import { NODE } from "../../scripts/tools.js";
import { png, quadrants } from "../support/images.js";
import { command, diskTest, modulePath, runtime } from "../support/local.js";
import { catN, fails, numbers } from "../support/suite.js";
import { outcomesOf, SAFE, withSwapping } from "../support/swapping.js";

const linux = process.platform === "linux";
/** Windows has no FIFOs, and does not let an open file's name be swapped. */
const posixTest = process.platform === "win32" ? () => {} : diskTest;
const linuxTest = linux ? diskTest : () => {};
const descriptorsIn = (dir) =>
  (linux ? fs.readdirSync("/dev/fd") : []).filter((fd) => {
    try {
      return fs.readlinkSync(`/dev/fd/${fd}`).startsWith(dir);
    } catch {
      return false;
    }
  });

posixTest("disk: FIFOs, devices and sockets are refused at once, by type", async ({ dir, tool }) => {
  const [pipe, socket, disguised] = ["live.pipe", "socket", "notes.txt"].map((name) => join(dir, name));
  execFileSync("mkfifo", [pipe]);
  fs.symlinkSync("/dev/zero", disguised);
  const server = createServer().listen(socket);
  await once(server, "listening");
  try {
    for (
      const [file_path, kind] of [[pipe, /FIFO/], ["/dev/zero", /device/], [disguised, /device/], [socket, /socket,/]]
    ) {
      await fails(tool().read({ file_path }), "not_regular_file", kind);
    }
  } finally {
    server.close();
  }
  fs.symlinkSync(join(dir, "loop"), join(dir, "loop"));
  await fails(tool().read({ file_path: join(dir, "loop") }), "io_error", /link/);
});

if (linux) {
  diskTest("disk: /proc is read, but its secrets need a rule that names them", async ({ dir, tool }) => {
    assert.match((await tool().read({ file_path: "/proc/self/status" })).content, /^ +1\tName:/);
    fs.symlinkSync("/proc/self/environ", join(dir, "link"));
    for (
      const file_path of [
        "/proc/self/environ",
        `/proc/${process.pid}/mem`,
        "/proc/thread-self/cmdline",
        join(dir, "link"),
      ]
    ) {
      for (const allow of [undefined, ["/"], ["/proc/**"]]) {
        await fails(tool({ permissions: { allow } }).read({ file_path }), "permission_denied");
      }
    }
    const named = tool({ permissions: { allow: ["/proc/*/cmdline"] }, extended: true });
    assert.equal((await named.read({ file_path: "/proc/self/cmdline", encoding: "utf-8" })).type, "text");
  });
}

diskTest(
  "disk: a link into a denied folder is denied, whether or not its target exists",
  async ({ dir, file, tool }) => {
    const [allowed, denied] = [join(dir, "allowed"), join(dir, "denied")];
    const good = file("allowed/good", numbers(3000));
    const link = (
      name,
      target,
    ) => (fs.rmSync(join(dir, name), { force: true }), fs.symlinkSync(target, join(dir, name)), join(dir, name));
    const paths = [
      link("allowed/a", file("denied/secret", numbers(3000))),
      link("allowed/b", "../denied/none"),
      `${link("allowed/c", denied)}/secret`,
      `${allowed}/c/none`,
    ];
    for (
      const permissions of [
        { allow: [allowed] },
        { deny: [link("alias", denied)] },
        { authorize: (path) => !path.startsWith(denied) },
      ]
    ) {
      const reader = tool({ permissions });
      for (const file_path of paths) await fails(reader.read({ file_path }), "permission_denied");
      const { cursor } = await reader.read({ file_path: link("allowed/d", good) });
      link("allowed/d", paths[0]);
      await fails(reader.read({ file_path: cursor }), "permission_denied");
    }
    assert.equal(
      (await tool({ permissions: { allow: [link("alias", allowed)] } }).read({ file_path: good })).type,
      "text",
    );
    await fails(
      tool({ permissions: { deny: [denied] } }).read({ file_path: link("denied/out", good) }),
      "permission_denied",
    );
  },
);

posixTest("disk: while links are swapped, no read returns a denied byte", async ({ dir, file, tool }) => {
  await withSwapping({ dir, file }, async (allowed) => {
    const reader = tool({ permissions: { allow: [allowed] }, dedupe: false });
    assert.deepEqual(await outcomesOf(reader, allowed), SAFE);
  });
});

diskTest("disk: 1,000 parallel reads give the right results and leave nothing open", async ({ dir, file, tool }) => {
  const [log, image, binary] = [
    file("log", numbers(100_000)),
    file("a.png", png(quadrants(40, 40))),
    file("bin", "\0\x01\0\0"),
  ];
  const reader = tool({ dedupe: false });
  const abortedSoon = (file_path) => {
    const stop = new AbortController();
    queueMicrotask(() => stop.abort());
    return fails(reader.read({ file_path, offset: 99_000 }, { signal: stop.signal }), "aborted");
  };
  const kinds = [
    async (n) =>
      assert.equal(
        (await reader.read({ file_path: log, offset: n * 97 + 1, limit: 1 })).content,
        catN([`line ${n * 97 + 1}`], n * 97 + 1),
      ),
    async () => assert.equal((await reader.read({ file_path: image })).dimensions.width, 40),
    () => fails(reader.read({ file_path: binary }), "binary_file"),
    () => fails(reader.read({ file_path: `${log}x` }), "not_found"),
    (n) => abortedSoon(n % 2 ? log : image),
  ];
  const all = Promise.all(Array.from({ length: 1000 }, (_, n) => kinds[n % kinds.length](n)));
  const held = fs.openSync(log);
  await all;
  assert.deepEqual(descriptorsIn(dir), linux ? [String(held)] : []);
  fs.closeSync(held);
});

diskTest(
  "disk: an edit that keeps size and time is seen, and a rotated log is not continued",
  async ({ file, tool }) => {
    const reader = tool();
    const rows = (first) => first + "x\n".repeat(200_000);
    const file_path = file("log", rows("a\nb\n"));
    const { mtime } = fs.statSync(file_path);
    assert.equal((await reader.read({ file_path })).totalLines, 200_002);
    file("log", rows("a b\n"));
    fs.utimesSync(file_path, mtime, mtime);
    const { totalLines, content, cursor } = await reader.read({ file_path });
    assert.deepEqual([totalLines, content.split("\n")[0]], [200_001, catN(["a b"])]);

    fs.renameSync(file_path, `${file_path}.1`);
    await fails(reader.read({ file_path: cursor }), "file_changed", /line 2001/);
    file("log", rows("a b\n"));
    await fails(reader.read({ file_path: cursor }), "file_changed", /line 2001/);
  },
);

diskTest(
  "disk: past 64 MiB the total is null until the end is reached, and a long scan can be aborted",
  async ({ file, tool }) => {
    const file_path = file("log", numbers(5000));
    const first = async () => (await tool().read({ file_path })).totalLines;
    fs.truncateSync(file_path, 64 * 2 ** 20);
    assert.equal(await first(), 5001);
    fs.appendFileSync(file_path, "\n");
    assert.equal(await first(), null);
    assert.match((await tool().read({ file_path, offset: 9999 })).notice, /has 5001 lines/);

    fs.truncateSync(file_path, 2 ** 39);
    await fails(tool().read({ file_path, offset: 9999 }, { signal: AbortSignal.timeout(20) }), "aborted");
  },
);

diskTest("disk: a settled file's index makes the second deep read a seek", async ({ file, tool, api }) => {
  let bytes = 0;
  async function open(path) {
    const opened = await api.diskFiles.open(path, {});
    return {
      ...opened,
      settled: true,
      readAt: (target, position) => (bytes += target.length, opened.readAt(target, position)),
    };
  }
  const reader = tool({ fileSystem: { ...api.diskFiles, open } });
  const file_path = file("log", numbers(900_000));
  await reader.read({ file_path, offset: 800_000 });
  bytes = 0;
  assert.equal((await reader.read({ file_path, offset: 700_000, limit: 1 })).content, catN(["line 700000"], 700_000));
  assert.ok(bytes < 500_000, `${bytes} bytes read`);
});

/** Runs `use` while `owner[name]` is replaced. */
async function withReplaced(owner, name, replacement, use) {
  const original = owner[name];
  owner[name] = Object.assign((...args) => replacement(original, ...args), original);
  try {
    await use();
  } finally {
    owner[name] = original;
  }
}

/** Makes the disk answer as a RAM disk does on Windows. */
const onVirtualDrive = (use) =>
  withReplaced(fs.realpathSync, "native", () => {
    throw Object.assign(new Error("illegal operation on a directory"), { code: "EISDIR" });
  }, use);

diskTest("disk: a drive whose volume has no name is read", ({ file, tool }) =>
  onVirtualDrive(async () => {
    assert.equal((await tool().read({ file_path: file("notes~1.txt", "a") })).content, catN(["a"]));
  }));

diskTest(
  "disk: on such a drive, a name that its folder does not list is refused",
  ({ file, tool }) =>
    onVirtualDrive(() =>
      withReplaced(fs, "readdirSync", () => ["secret notes.txt"], async () => {
        await fails(tool().read({ file_path: file("SECRET~1.TXT", "a") }), "permission_denied", /in full/);
      })
    ),
);

if (process.platform === "win32") {
  diskTest(
    "disk: a path whose device number is 0 is still the file that was opened",
    ({ file, tool }) =>
      withReplaced(fs, "lstatSync", (lstat, ...args) => Object.assign(lstat(...args), { dev: 0 }), async () => {
        assert.equal((await tool().read({ file_path: file("a", "a") })).content, catN(["a"]));
      }),
  );
}

for (const name of ["a.bd", "a.db:1", "a.db-shm"]) {
  linuxTest(`a read of ${name} leaves the locks that the host holds on a.db`, ({ dir, file }) => {
    const script = file(
      "host.mjs",
      `import fs from "node:fs";
      import { DatabaseSync } from "node:sqlite";
      import { createReadTool } from ${JSON.stringify(modulePath(`runtimes/${runtime}`))};
      const database = new DatabaseSync("a.db");
      database.exec("PRAGMA journal_mode = WAL; CREATE TABLE t(n); INSERT INTO t VALUES (5)");
      const isLocked = (path) => fs.readFileSync("/proc/locks", "utf8").includes(":" + fs.statSync(path).ino + " ");
      await createReadTool({ relativePaths: true }).call({ file_path: "${name}" });
      console.log(["a.db", "a.db-shm"].map(isLocked).join());
      database.close();`,
    );
    // Node 20 has no SQLite of its own.
    const [program, args] = runtime === "node" ? [NODE, ["--no-warnings", script]] : command(script);
    assert.equal(execFileSync(program, args, { cwd: dir, encoding: "utf8" }), "true,true\n");
  });
}
