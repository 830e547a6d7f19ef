import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { createReadTool as createCoreTool } from "#core";
import { tar } from "../support/archives.js";
import { fileSystemContract, writableFiles } from "../support/contracts.js";
import { GIGABYTE, staticServer } from "../support/http_files.js";
import { assertQuadrants, png, quadrants } from "../support/images.js";
import { api, diskTest, withServer } from "../support/local.js";
import { pdf, QUADRANTS } from "../support/pdf.js";
import { fails, numbers, walk } from "../support/suite.js";

const { createReadTool, diskFiles, httpFiles, memoryFiles, mountFiles, sandboxFiles } = api;

diskTest(
  "contract: the disk",
  ({ dir, file }) => fileSystemContract(api, { fileSystem: diskFiles, write: file, base: dir }),
);

diskTest("contract: memory", () => fileSystemContract(api, writableFiles(api)));

diskTest("contract: a mount", () => {
  const { fileSystem, write } = writableFiles(api);
  return fileSystemContract(api, {
    fileSystem: mountFiles({ "/": memoryFiles({}), "/m/n/": fileSystem }),
    write,
    base: "/m/n",
  });
});

/** A sandbox whose root is `dir`, and the paths that were fetched from it. */
function sandboxIn(dir) {
  const fetched = [];
  const sandbox = {
    stat: (path) => fs.promises.stat(dir + path),
    readFile: (path) => (fetched.push(path), fs.promises.readFile(dir + path)),
    readdir: (path) => fs.promises.readdir(dir + path),
  };
  return { sandbox, fetched };
}

diskTest(
  "contract: a sandbox",
  ({ dir, file }) => fileSystemContract(api, { fileSystem: sandboxFiles(sandboxIn(dir).sandbox), write: file }),
);

diskTest("sandbox: an old file is fetched once for all of its pages", async ({ dir, file }) => {
  const { sandbox, fetched } = sandboxIn(dir);
  fs.utimesSync(file("log", numbers(9000)), 1e9, 1e9);
  const pages = await walk(createReadTool({ fileSystem: sandboxFiles(sandbox) }), { file_path: "/log" });
  assert.deepEqual([pages.length, fetched], [5, ["/log"]]);
});

diskTest("sandbox: a fresh edit that keeps size and time is seen", async () => {
  const texts = ["old", "new"];
  const stats = { size: 3, mtime: new Date(), isDirectory: false };
  const sandbox = { stat: () => Promise.resolve(stats), readFile: () => new Blob([texts.shift()]).arrayBuffer() };
  const tool = createReadTool({ fileSystem: sandboxFiles(sandbox) });
  await tool.read({ file_path: "/a" });
  assert.match((await tool.read({ file_path: "/a" })).content, /new/);
});

diskTest("sandbox: a cursor into an archive sees a late edit that keeps the size", async ({ dir, file }) => {
  const archive = (last) => tar(["a.txt", numbers(9000) + last]);
  const tool = createReadTool({ fileSystem: sandboxFiles(sandboxIn(dir).sandbox) });
  file("a.tar", archive("old"));
  const { cursor } = await tool.read({ file_path: "/a.tar", part: "a.txt" });
  file("a.tar", archive("new"));
  await fails(tool.read({ file_path: cursor }), "file_changed");
});

diskTest("sandbox: a file over the limit is refused before it is fetched", async ({ dir, file }) => {
  const { sandbox, fetched } = sandboxIn(dir);
  file("log", numbers(9000));
  const tool = createReadTool({ fileSystem: sandboxFiles(sandbox, { maxBytes: 1000 }) });
  await fails(tool.read({ file_path: "/log" }), "file_too_large", /sandbox/);
  assert.deepEqual(fetched, []);
});

// Mounts and sandboxes have POSIX paths.
if (process.platform !== "win32") {
  diskTest("mounts: rules see through a mounted disk's links", async ({ dir, file }) => {
    fs.symlinkSync(file("secret", "s"), join(dir, "link"));
    const fileSystem = mountFiles({ "/disk": diskFiles });
    const tool = createReadTool({ fileSystem, permissions: { deny: [`/disk${dir}/secret`] } });
    await fails(tool.read({ file_path: `/disk${dir}/link` }), "permission_denied");
  });

  diskTest("sandbox: with realpath, rules see through links", async ({ dir, file }) => {
    fs.symlinkSync(file("secret", "s"), join(dir, "link"));
    const tool = createReadTool({ fileSystem: sandboxFiles(fs.promises), permissions: { deny: [`${dir}/secret`] } });
    await fails(tool.read({ file_path: `${dir}/link` }), "permission_denied");
  });
}

for (const ranges of [true, false]) {
  diskTest(`contract: HTTP, from a server that ${ranges ? "honours" : "ignores"} Range`, () => {
    const { handler, write } = staticServer({ ranges });
    return withServer(
      handler,
      (url) => fileSystemContract(api, { fileSystem: httpFiles(`${url}/base/`), write, lists: false }),
    );
  });
}

diskTest("http: a page of a gigabyte takes at most 3 requests and under 1 MB", () => {
  const { handler, write, log } = staticServer();
  write("/big", GIGABYTE);
  return withServer(handler, async (url) => {
    const tool = createReadTool({ fileSystem: httpFiles(`${url}/base`) });
    for (let hop = 0, file_path = "/big"; hop < 4; hop++) {
      const page = await tool.read({ file_path });
      assert.deepEqual([page.totalLines, page.numLines > 700], [null, true]);
      assert.ok(log.length <= 3 && log.reduce((sum, { bytes }) => sum + bytes, 0) < 1e6, JSON.stringify(log));
      [file_path, log.length] = [page.cursor, 0];
    }
  });
});

diskTest("http: a large PDF is fetched by range, and a version that changes mid-read is refused", () => {
  const { handler, write, log } = staticServer();
  write("/a.pdf", pdf([QUADRANTS], { padding: 30e6 }));
  write("/log", numbers(50_000));
  return withServer(handler, async (url) => {
    const { pages } = await createReadTool({ fileSystem: httpFiles(`${url}/base`) }).read({
      file_path: "/a.pdf",
      pages: "1",
    });
    assertQuadrants(pages[0].image);
    assert.ok(log.reduce((sum, { bytes }) => sum + bytes, 0) < 1e6);

    const meddling = (url, init) => (write("/log", numbers(50_000)), fetch(url, init));
    const tool = createReadTool({ fileSystem: httpFiles(`${url}/base`, { fetch: meddling }) });
    await fails(tool.read({ file_path: "/log", offset: 40_000 }), "file_changed");
  });
});

diskTest("http: no path leaves the base URL", () => {
  const seen = [];
  function handler(request, response) {
    seen.push(request.url);
    const status = { "/base/moved?sig=1": 302, "/base/private?sig=1": 403 }[request.url] ?? 404;
    response.writeHead(status, { location: "/outside" }).end();
  }
  return withServer(handler, async (url) => {
    const tool = createReadTool({ fileSystem: httpFiles(`${url}/base?sig=1`) });
    const read = (file_path) => tool.read({ file_path });
    for (const path of ["/../outside", "//127.0.0.1/x", "/a?b", "/a#b", "/@x"]) await fails(read(path), "not_found");
    for (const path of ["/%2e%2e/outside", "/..\\outside", "/..%2Foutside", "/..;/outside", "/private"]) {
      await fails(read(path), "permission_denied");
    }
    await fails(read("/moved"), "io_error", /redirects/);
    assert.ok(new Set(seen).size === 7 && seen.every((path) => /^\/base\/[^?]+\?sig=1$/.test(path)), String(seen));
  });
});

diskTest("mounts: the longest prefix wins", async () => {
  const fileSystem = mountFiles({
    "/a": memoryFiles({ "/x": "outer", "/b/x": "hidden", "/bc": "sibling" }),
    "/a/b": memoryFiles({ "/x": new Blob(["inner"]) }),
  });
  const tool = createReadTool({ fileSystem });
  for (const [file_path, text] of [["/a/b/x", /inner/], ["/a/b/../x", /outer/], ["/a/bc", /sibling/]]) {
    assert.match((await tool.read({ file_path })).content, text);
  }
  await fails(tool.read({ file_path: "/ax" }), "not_found");
  await fails(tool.read({ file_path: "/" }), "is_directory");
});

diskTest("core: with a file system and a loader it reads inline, with the same bytes as a worker", async () => {
  const options = {
    fileSystem: memoryFiles({ "/a.png": png(quadrants(2100, 90)), "/a.pdf": pdf([QUADRANTS]) }),
    wasm: api.wasm,
  };
  for (const input of [{ file_path: "/a.png" }, { file_path: "/a.pdf", pages: "1" }]) {
    assert.deepEqual(await createCoreTool(options).read(input), await createReadTool(options).read(input));
  }
  assert.throws(() => createCoreTool({ wasm: api.wasm }), /fileSystem/);
});
