import assert from "node:assert/strict";
import { fails, scenario } from "../support/suite.js";

const SLIPS = [
  [{ allow: ["/a"] }, /allow is unknown/],
  [{ permission: {} }, /permission is unknown/],
  [{ permissions: { denied: ["/a"] } }, /permissions\.denied is unknown/],
  [{ permissions: { allow: "/a" } }, /permissions\.allow must be a list/],
  [{ permissions: null }, /permissions must be an object/],
  [{ permissions: { secrets: true } }, /permissions\.secrets must be "allow" or "deny"/],
  [{ model: { image: false } }, /model\.image is unknown/],
  [{ limits: { maxTokens: 0 } }, /limits\.maxTokens must be a positive integer/],
  [{ limits: { maxToken: 9 } }, /limits\.maxToken is unknown/],
  [{ dedupe: "false" }, /dedupe must be true or false/],
  [{ formats: [{ name: "a" }] }, /formats must be/],
  [{ store: new Set() }, /store must be/],
];

for (const [options, message] of SLIPS) {
  scenario(`options: ${JSON.stringify(options)} is a TypeError`, ({ tool }) => {
    assert.throws(() => tool(options), (error) => error instanceof TypeError && message.test(error.message));
  });
}

scenario("options: name names both tools", ({ tool }) => {
  const { name, many } = tool({ name: "view_file" });
  assert.deepEqual([name, many.name], ["view_file", "view_fileMany"]);
  assert.match(many.description, /arguments of view_file\./);
});

scenario("options: relativePaths resolves against cwd, and permissions still hold", async ({ tool, api }) => {
  const fileSystem = api.memoryFiles({ "/p/src/a": "x", "/b": "y" });
  const reader = tool({ fileSystem, cwd: "/p", relativePaths: true, permissions: { allow: ["."] } });
  assert.equal((await reader.read({ file_path: "src/a" })).filePath, "/p/src/a");
  await fails(reader.read({ file_path: "../b" }), "permission_denied");
});

scenario("options: onRead hears of results and of failures", async ({ tool, file }) => {
  const events = [];
  const reader = tool({ onRead: (event) => events.push(event) });
  const input = { file_path: file("a", "x") };
  const result = await reader.read(input, { conversation: "c" });
  await reader.call({});
  assert.deepEqual({ ...events[0], ms: 0 }, { input, conversation: "c", result, ms: 0 });
  assert.deepEqual([events.length, events[1].error.code, events[1].ms >= 0], [2, "invalid_input", true]);
});

scenario("options: an onRead that throws, rejects or hangs changes nothing", async ({ tool, file }) => {
  for (const onRead of [() => assert.fail(), () => Promise.reject(new Error()), () => new Promise(() => {})]) {
    assert.equal((await tool({ onRead }).read({ file_path: file("a", "x") })).type, "text");
  }
});

scenario("isCurrent: true until the file changes, even at once and to the same length", async ({ tool, file }) => {
  const reader = tool();
  const result = await reader.read({ file_path: file("a", "one") });
  assert.equal(await reader.isCurrent(result.file), true);
  file("a", "two");
  assert.equal(await reader.isCurrent(result.file), false);
});

scenario("isCurrent: false for a file that is gone or may not be read", async ({ tool, file }) => {
  const { file: stamp } = await tool().read({ file_path: file("a", "one") });
  assert.equal(await tool({ permissions: { allow: [] } }).isCurrent(stamp), false);
  assert.equal(await tool().isCurrent({ ...stamp, realPath: `${stamp.realPath}-gone` }), false);
});

scenario("options: a misspelt prefix of r2Files is a TypeError, and does not open the whole bucket", ({ api }) => {
  for (const options of ["tenant/", { prefx: "tenant/" }, { prefix: null }]) {
    assert.throws(() => api.r2Files({}, options), TypeError);
  }
});

scenario("options: in a batch, onRead's ms includes the reading", async ({ tool, api }) => {
  const files = api.memoryFiles({ "/a": "x" });
  const open = (...args) => new Promise((resolve) => setTimeout(resolve, 50)).then(() => files.open(...args));
  const events = [];
  await tool({ fileSystem: { open }, onRead: (event) => events.push(event) }).many.call({ files: ["/a"] });
  assert.ok(events[0].ms >= 40, `${events[0].ms} ms`);
});

scenario("options: a conversation that is no string fails at once, and not at each cursor", async ({ tool, file }) => {
  for (const conversation of [5, null]) {
    await fails(
      tool().read({ file_path: file("a", "x") }, { conversation }),
      "io_error",
      /conversation must be a string/,
    );
  }
});
