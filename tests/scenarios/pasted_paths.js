import assert from "node:assert/strict";
import { fails, numbers, scenario } from "../support/suite.js";

const FILES = {
  "/p/a b.ts": numbers(30),
  "/p/2024年报告.md": "x",
  "/p/会议 notes.md": "x",
  "/p/.env": "KEY=1",
  "/p/c:12": "x",
  "/p/c": "y",
};
const readerOf = ({ tool, api }, options) => tool({ fileSystem: api.memoryFiles(FILES), dedupe: false, ...options });

const PASTED = [
  ['"/p/a b.ts"', "/p/a b.ts", 1, 30],
  ["`/p/a b.ts`", "/p/a b.ts", 1, 30],
  ["file:///p/a%20b.ts", "/p/a b.ts", 1, 30],
  ["/p/a b.ts:12", "/p/a b.ts", 12, 19],
  ["/p/a b.ts:12:5", "/p/a b.ts", 12, 19],
  ["'file:///p/a%20b.ts#L12-L20'", "/p/a b.ts", 12, 9],
  ["/p/2024 年报告.md", "/p/2024年报告.md", 1, 1],
  ["/p/会议notes.md", "/p/会议 notes.md", 1, 1],
];

for (const [file_path, ...expected] of PASTED) {
  scenario(`pasted paths: ${file_path} is read, under its real name`, async (world) => {
    const { filePath, startLine, numLines, notice } = await readerOf(world).read({ file_path });
    assert.deepEqual([filePath, startLine, numLines], expected);
    assert.ok(notice.includes(`real name is "${filePath}"`));
  });
}

scenario("pasted paths: a file that really has the suffix wins", async (world) => {
  assert.equal((await readerOf(world).read({ file_path: "/p/c:12" })).filePath, "/p/c:12");
});

scenario("pasted paths: where two files fit, neither is read", async (world) => {
  await fails(readerOf(world).read({ file_path: "file:///p/c:12" }), "invalid_input");
});

scenario("pasted paths: the call's own range beats the suffix", async (world) => {
  assert.equal((await readerOf(world).read({ file_path: "/p/a b.ts:12", offset: 3 })).startLine, 3);
});

scenario("pasted paths: permissions and secrets apply to the real name", async (world) => {
  const reader = readerOf(world, { permissions: { deny: ["*.ts"] } });
  for (const file_path of ["/p/a b.ts:12", "/p/.env:1", '"/p/.env"', "file:///p/%2Eenv"]) {
    assert.equal((await reader.call({ file_path })).isError, true, file_path);
  }
});

scenario("pasted paths: on Windows, a shell's drive prefix is understood", async ({ tool, api }) => {
  const files = api.memoryFiles({ "/C:/p/a": "x" });
  const fileSystem = { windows: true, open: (path, options) => files.open(`/${path.replaceAll("\\", "/")}`, options) };
  for (const file_path of ["/c/p/a", "/mnt/c/p/a", "file:///C:/p/a"]) {
    assert.equal((await tool({ fileSystem, cwd: "C:\\" }).read({ file_path })).filePath, "C:\\p\\a");
  }
});

scenario("directories: the first 200 entries that may be read are listed", async ({ tool, api }) => {
  const names = [".env", "a b", "denied", ...Array.from({ length: 300 }, (_, index) => `f${1000 + index}`)];
  const fileSystem = api.memoryFiles(Object.fromEntries(names.map((name) => [`/d/${name}`, ""])));
  const reader = tool({ fileSystem, permissions: { deny: ["denied"] } });
  await fails(reader.read({ file_path: "/d" }), "is_directory", /It holds: "a b", f1000, .*f1198, and more/);
});

scenario("pasted paths: a suffix does not turn a file that may be read into one that may not", async (world) => {
  const fileSystem = world.api.memoryFiles({ "/p/.env.example": "A=\nB=\n", "/p/a.ts": "1\n2\n" });
  for (const [file_path, permissions] of [["/p/.env.example:2"], ["/p/a.ts:2", { allow: ["/p/*.ts"] }]]) {
    assert.equal((await world.tool({ fileSystem, permissions }).read({ file_path })).startLine, 2);
  }
});

scenario("pasted paths: a denied path stays denied if no readable file fits it", async (world) => {
  const reader = readerOf(world, { permissions: { allow: ["/p/*.md"] } });
  for (const file_path of ["/p/a b.ts:2", "/p/absent.ts:2"]) {
    await fails(reader.read({ file_path }), "permission_denied");
  }
});

scenario("pasted paths: one in quotes that fits no file is not joined to the working folder", async (world) => {
  for (const file_path of ['"/p/absent"', " tool-output:///a\n"]) {
    await fails(readerOf(world, { cwd: "/p" }).read({ file_path }), "invalid_input", /is not\.$/);
  }
});

scenario("pasted paths: an abort reaches the search for the real name", async ({ tool }) => {
  const stop = new AbortController();
  const signals = [];
  const fileSystem = { open: (_, { signal }) => Promise.resolve(void signals.push(signal)) };
  await tool({ fileSystem }).call({ file_path: "/a:1" }, { signal: stop.signal });
  assert.deepEqual(signals.map((signal) => signal === stop.signal), [true, true]);
});

scenario("directories: each entry is listed once, and a folder's own marker not at all", async ({ tool, api }) => {
  const mounted = api.mountFiles({ "/": api.memoryFiles({ "/m/a": "" }), "/m": api.memoryFiles({}) });
  await fails(tool({ fileSystem: mounted }).read({ file_path: "/" }), "is_directory", /holds: m$/);
  const listing = { objects: [{ key: "d/" }, { key: "d/a" }], delimitedPrefixes: ["d/a/"] };
  const bucket = { head: () => Promise.resolve(null), list: () => Promise.resolve(listing) };
  await fails(tool({ fileSystem: api.r2Files(bucket) }).read({ file_path: "/d" }), "is_directory", /holds: a$/);
});
