import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client as Client2 } from "@modelcontextprotocol/client";
import { StdioClientTransport as Transport2 } from "@modelcontextprotocol/client/stdio";
import { Client as Client1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as Transport1 } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { imageMeta } from "image-meta";
import manifest from "../../package.json" with { type: "json" };
import { assertQuadrants, GREEN, jpeg, noise, png, quadrants } from "../support/images.js";
import { diskTest, root } from "../support/local.js";
import { numberedPages, pdf } from "../support/pdf.js";
import { assertWithin, numbers, textOf } from "../support/suite.js";
import { NODE_20 } from "../../scripts/tools.js";

const BIN = join(root, Object.values(manifest.bin)[0]);
const second = {
  Client: Client2,
  Transport: Transport2,
  rootsRequest: "roots/list",
  between: [],
};
const CLIENTS = {
  "SDK 1": {
    Client: Client1,
    Transport: Transport1,
    rootsRequest: ListRootsRequestSchema,
    between: [undefined],
  },
  "SDK 2": second,
  "SDK 2 on protocol 2026-07-28": {
    ...second,
    options: { versionNegotiation: { mode: { pin: "2026-07-28" } } },
  },
};

function assertUnderCaps(result) {
  assertWithin(result.content, { maxPageBytes: 39_000, maxTokens: 15_000 });
  assert.ok(JSON.stringify(result).length < 1e6);
}

/** The content of each result, following cursors from the first call. */
async function walk(call, input, how) {
  const result = await call(input, how);
  assertUnderCaps(result);
  const [file_path] = /tool-output:\S+/.exec(textOf(result.content)) ?? [];
  return [
    result.content,
    ...file_path ? await walk(call, { file_path }, how) : [],
  ];
}

for (
  const [name, { Client, Transport, rootsRequest, between, options }] of Object
    .entries(CLIENTS)
) {
  const withClient = async ({ args = [], roots, ...spawning }, use) => {
    const client = new Client({ name: "test", version: "1" }, { ...options, capabilities: roots ? { roots: {} } : {} });
    // A root that is text is a path, and `true` declares roots and then knows no such request.
    const asRoot = (root) => typeof root === "string" ? { uri: pathToFileURL(root).href } : root;
    if (Array.isArray(roots)) {
      client.setRequestHandler(
        rootsRequest,
        () => ({ roots: roots.map(asRoot) }),
      );
    }
    await client.connect(
      new Transport({
        command: NODE_20,
        args: [BIN, "mcp", ...args],
        ...spawning,
      }),
    );
    try {
      const call = (input, how) =>
        client.callTool(
          { name: input.files ? "ReadMany" : "Read", arguments: input },
          ...between,
          how,
        );
      return await use(call, client);
    } finally {
      await client.close();
    }
  };

  const mcpTest = (title, use) =>
    diskTest(
      `MCP, ${name}: ${title}`,
      (world) => withClient({ cwd: world.dir }, (call, client) => use({ ...world, call, client })),
    );

  mcpTest(
    "lists both tools, with titles and the size of a result",
    async ({ client }) => {
      const { tools } = await client.listTools();
      assert.deepEqual(
        tools.map((
          { name, title, annotations, _meta },
        ) => [name, title, annotations.readOnlyHint, _meta]),
        [["Read", "Read a file"], ["ReadMany", "Read several files"]].map((
          names,
        ) => [...names, true, { "anthropic/maxResultSizeChars": 50_000 }]),
      );
    },
  );

  mcpTest(
    "a walk stays under the hosts' caps and loses nothing",
    async ({ call, file }) => {
      const rows = Array.from(
        { length: 4000 },
        (_, index) => index < 2000 ? "some plain words ".repeat(5) : "1,2,3,4,5,6,7,8",
      );
      file("log", rows.join("\n"));
      const pages = await walk(call, { file_path: "log" });
      assert.deepEqual(
        pages.flatMap((page) => textOf(page).match(/^\d+\t.*/gm)),
        rows.map((row, index) => `${index + 1}\t${row}`),
      );
    },
  );

  mcpTest("a repeat is no stub", async ({ call, file }) => {
    const input = { file_path: file("a", numbers(99)) };
    assert.deepEqual((await call(input)).content, (await call(input)).content);
  });

  mcpTest("a region comes as a picture", async ({ call, file }) => {
    const region = { x: 0.5, y: 0, width: 0.5, height: 0.5 };
    const { content: [zoomed] } = await call({
      file_path: file("shot.png", png(quadrants(2400, 200))),
      region,
    });
    assertQuadrants(
      { base64: zoomed.data, mediaType: zoomed.mimeType },
      Array(4).fill(GREEN),
    );
  });

  mcpTest(
    "20 PDF pages arrive legibly, by cursor and with progress",
    async ({ call, file }) => {
      const progress = [];
      const photo = {
        width: 500,
        height: 640,
        bytes: jpeg(noise(500, 640), 80),
      };
      const input = {
        file_path: file("a.pdf", pdf(Array(20).fill({ photo }))),
        pages: "1-20",
      };
      const pages = await walk(call, input, {
        onprogress: (step) => progress.push(step),
      });
      const heights = pages.flat().flatMap(({ data }) => data ? imageMeta(Buffer.from(data, "base64")).height : []);
      assert.ok(
        heights.length === 20 && Math.min(...heights) >= 1000,
        String(heights),
      );
      assert.ok(progress.length > 10);
    },
  );

  mcpTest(
    "a batch of large files stays under the hosts' caps",
    async ({ call, file }) => {
      const paths = [
        file("a", numbers(9000)),
        file("b", numbers(9000)),
        ...["c", "d", "e"].map((name) => file(name, png(noise(700, 700)))),
      ];
      const result = await call({
        files: paths.map((file_path) => ({ file_path })),
      });
      assertUnderCaps(result);
      assert.deepEqual(
        [textOf(result.content).match(/^1\tline 1$/gm).length, result.content.filter(({ data }) => data).length],
        [2, 3],
      );
    },
  );

  mcpTest("cancelling a call stops its work", async ({ call, file }) => {
    // Were the slow pages not stopped, they would hold every worker for longer than the next call waits.
    const slow = file(
      "slow.pdf",
      pdf(
        Array(4).fill("0 0 m 612 792 l 0 792 l 612 0 l f*\n".repeat(150_000)),
      ),
    );
    await assert.rejects(
      call({ file_path: slow, pages: "1-4" }, { signal: AbortSignal.timeout(500) }),
    );
    const short = await call({ file_path: file("b.pdf", pdf(numberedPages(1))) }, { timeout: 15_000 });
    assert.deepEqual(short.content.map(({ type }) => type), ["text", "image"]);
  });

  const textAt = (file_path) => async (call) => textOf((await call({ file_path })).content);

  diskTest(
    `MCP, ${name}: a relative path starts at the first root, or the first allowed folder`,
    async ({ dir, file }) => {
      const [one, two] = ["one, [1]", "two"].map((name) => dirname(file(`${name}/a`, name)));
      assert.equal(
        await withClient({ cwd: dir, roots: [one, two] }, textAt("a")),
        "1\tone, [1]",
      );
      assert.equal(
        await withClient(
          { cwd: "/", args: ["--allow", two, "--allow", dir] },
          textAt("a"),
        ),
        "1\ttwo",
      );
    },
  );

  diskTest(
    `MCP, ${name}: a bare path is a root, and roots that are not on this machine are skipped`,
    async ({ dir, file }) => {
      const bare = dirname(file("bare/a", "a"));
      const roots = [
        "vscode-remote://wsl/home",
        "file://elsewhere/share",
        "file:///a%2Fb",
        "relative",
        bare,
      ].map((
        uri,
      ) => ({ uri }));
      assert.equal(await withClient({ cwd: dir, roots }, textAt("a")), "1\ta");
      assert.equal(
        await withClient({ cwd: bare, roots: roots.slice(0, 4) }, textAt("a")),
        "1\ta",
      );
    },
  );

  // From 2026 the client itself fails such a call, and the server is not asked again.
  if (!options) {
    diskTest(
      `MCP, ${name}: a client that declares roots and has no such method gets the working directory`,
      async ({ dir, file }) => {
        assert.equal(
          await withClient({ cwd: dir, roots: true }, textAt(file("a", "a"))),
          "1\ta",
        );
      },
    );
  }

  diskTest(
    `MCP, ${name}: a secret needs --allow-secrets`,
    async ({ dir, file }) => {
      const read = textAt(file(".env", "KEY=1"));
      assert.match(await withClient({ cwd: dir }, read), /--allow-secrets/);
      assert.equal(
        await withClient({ cwd: dir, args: ["--allow-secrets"] }, read),
        "1\tKEY=1",
      );
    },
  );

  diskTest(`MCP, ${name}: a token limit in the environment that is no integer leaves the cap`, async ({ dir }) => {
    const env = { THEUS_CODE_FILE_READ_MAX_OUTPUT_TOKENS: "1.5" };
    const { tools } = await withClient({ cwd: dir, env }, (_, client) => client.listTools());
    assert.match(tools[0].description, / 15000 tokens/);
  });

  diskTest(`MCP, ${name}: flags raise the caps`, async ({ dir, file }) => {
    const args = ["--max-bytes", "70000", "--max-tokens", "40000"];
    const { length } = await withClient(
      { cwd: dir, args },
      textAt(
        file(
          "a",
          `${"1,2,3 word ".repeat(4)}${"word ".repeat(9)}\n`.repeat(2000),
        ),
      ),
    );
    assert.ok(length > 60_000 && length <= 70_000, String(length));
  });

  diskTest(
    `MCP, ${name}: reads only the roots, the working directory or what is allowed`,
    async ({ dir, file }) => {
      const paths = [
        file("one/a", "a"),
        file("two/b", "b"),
        file("two/notes", "c"),
      ];
      const [one, two] = [join(dir, "one"), join(dir, "two")];
      const readable = async (call) =>
        (await Promise.all(paths.map((file_path) => call({ file_path })))).map((
          { isError },
        ) => +!isError).join("");
      assert.equal(await withClient({ cwd: one }, readable), "100");
      assert.equal(await withClient({ cwd: "/" }, readable), "000");
      assert.equal(
        await withClient({ cwd: one, env: { HOME: one } }, readable),
        "000",
      );
      assert.equal(
        await withClient({
          cwd: one,
          roots: [two],
          args: ["--allow", dir, "--deny", "notes"],
        }, readable),
        "110",
      );
      for (const roots of [[one, dir], [dir, one]]) {
        assert.equal(
          await withClient(
            { cwd: one, roots, args: ["--deny", "two/b"] },
            readable,
          ),
          "101",
        );
      }
      const roots = [two];
      await withClient({ cwd: one, roots }, async (call) => {
        assert.equal(await readable(call), "011");
        roots[0] = "/";
        assert.match(
          textOf((await call({ file_path: paths[0] })).content),
          /--allow/,
        );
      });
    },
  );
}
