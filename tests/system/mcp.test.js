import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client as Client2 } from "@modelcontextprotocol/client";
import { StdioClientTransport as Transport2 } from "@modelcontextprotocol/client/stdio";
import { Client as Client1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as Transport1 } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { assertQuadrants, GREEN, jpeg, noise, png, quadrants } from "../support/images.js";
import { diskTest, root } from "../support/local.js";
import { numberedPages, pdf } from "../support/pdf.js";
import { numbers, textOf } from "../support/suite.js";
import { NODE_20 } from "../../scripts/tools.js";

const second = { Client: Client2, Transport: Transport2, rootsRequest: "roots/list", between: [] };
const CLIENTS = {
  "SDK 1": { Client: Client1, Transport: Transport1, rootsRequest: ListRootsRequestSchema, between: [undefined] },
  "SDK 2": second,
  "SDK 2 on protocol 2026-07-28": { ...second, options: { versionNegotiation: { mode: { pin: "2026-07-28" } } } },
};

for (const [name, { Client, Transport, rootsRequest, between, options }] of Object.entries(CLIENTS)) {
  const withClient = async ({ args = [], roots, ...spawning }, use) => {
    const client = new Client({ name: "test", version: "1" }, { ...options, capabilities: roots ? { roots: {} } : {} });
    if (roots) {
      client.setRequestHandler(
        rootsRequest,
        () => ({ roots: roots.map((path) => ({ uri: pathToFileURL(path).href })) }),
      );
    }
    await client.connect(
      new Transport({ command: NODE_20, args: [join(root, "dist/src/cli/main.js"), "mcp", ...args], ...spawning }),
    );
    try {
      return await use((input, how) => client.callTool({ name: "Read", arguments: input }, ...between, how), client);
    } finally {
      await client.close();
    }
  };

  diskTest(
    `MCP, ${name}: lists, pages, zooms, reads 20 PDF pages and cancels`,
    ({ dir, file }) =>
      withClient({ cwd: dir }, async (call, client) => {
        const { tools: [tool] } = await client.listTools();
        assert.deepEqual([tool.name, tool.annotations.readOnlyHint, "region" in tool.inputSchema.properties], [
          "Read",
          true,
          true,
        ]);

        const log = file("log", numbers(9000));
        let text = "";
        for (let file_path = log; file_path;) {
          const page = textOf((await call({ file_path })).content);
          [text, file_path] = [text + page + "\n", /tool-output:\S+/.exec(page)?.[0]];
        }
        assert.equal(`${text.match(/(?<=\t)line \d+/g).join("\n")}\n`, numbers(9000));
        assert.match(textOf((await call({ file_path: log })).content), /^ +1\tline 1/, "a repeat is no stub");

        const region = { x: 0.5, y: 0, width: 0.5, height: 0.5 };
        const { content: [zoomed] } = await call({ file_path: file("shot.png", png(quadrants(2400, 200))), region });
        assertQuadrants({ base64: zoomed.data, mediaType: zoomed.mimeType }, Array(4).fill(GREEN));

        const progress = [];
        const photo = { width: 500, height: 640, bytes: jpeg(noise(500, 640), 80) };
        const { content } = await call({ file_path: file("a.pdf", pdf(Array(20).fill({ photo }))), pages: "1-20" }, {
          onprogress: (step) => progress.push(step),
        });
        assert.equal(content.filter(({ type }) => type === "image").length, 20);
        assert.ok(progress.length > 10 && progress[0].total === 20);

        // Were the slow pages not stopped, they would hold every worker for longer than the next call waits.
        const slow = file("slow.pdf", pdf(Array(4).fill("0 0 m 612 792 l 0 792 l 612 0 l f*\n".repeat(150_000))));
        await assert.rejects(call({ file_path: slow, pages: "1-4" }, { signal: AbortSignal.timeout(500) }));
        const short = await call({ file_path: file("b.pdf", pdf(numberedPages(1))) }, { timeout: 15_000 });
        assert.deepEqual(short.content.map(({ type }) => type), ["text", "image"]);
      }),
  );

  diskTest(`MCP, ${name}: reads only the roots, the working directory or what is allowed`, async ({ dir, file }) => {
    const paths = [file("one/a", "a"), file("two/b", "b"), file("two/.env", "c")];
    const [one, two] = [join(dir, "one"), join(dir, "two")];
    const readable = async (call) =>
      (await Promise.all(paths.map((file_path) => call({ file_path })))).map(({ isError }) => +!isError).join("");
    assert.equal(await withClient({ cwd: one }, readable), "100");
    assert.equal(await withClient({ cwd: "/" }, readable), "000");
    assert.equal(await withClient({ cwd: one, env: { HOME: one } }, readable), "000");
    assert.equal(
      await withClient({ cwd: one, roots: [two], args: ["--allow", dir, "--deny", ".env"] }, readable),
      "110",
    );
    for (const roots of [[one, dir], [dir, one]]) {
      assert.equal(await withClient({ cwd: one, roots, args: ["--deny", "two/b"] }, readable), "101");
    }
    const roots = [two];
    await withClient({ cwd: one, roots }, async (call) => {
      assert.equal(await readable(call), "011");
      roots[0] = "/";
      assert.match(textOf((await call({ file_path: paths[0] })).content), /--allow/);
    });
  });
}
