// The command, the MCP server and workerd.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import process from "node:process";
import { root } from "../../tests/support/local.js";
import { installed, NODE } from "../tools.js";
import { inWorkerd } from "./edge.js";
import { FOLDER } from "./inputs.js";
import { fastestPeer } from "./speed.js";
import { figure, printTable, warmMedian } from "./timing.js";

const require = createRequire(installed("index.js"));
const CLI = join(root, "dist/node/runtimes/server/cli.js");
const MCP_FS = join(import.meta.dirname, "peers/node_modules/@modelcontextprotocol/server-filesystem/dist/index.js");
const env = { ...process.env, XDG_STATE_HOME: FOLDER };

async function overMcp(args, request, before) {
  const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
  const { StdioClientTransport } = require("@modelcontextprotocol/sdk/client/stdio.js");
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(new StdioClientTransport({ command: NODE, args, stderr: "ignore" }));
  try {
    return await warmMedian(async () => {
      before?.();
      const { isError, content } = await client.callTool(request);
      if (isError) throw new Error(content[0].text);
    });
  } finally {
    await client.close();
  }
}

const wholeProcess = (...args) => warmMedian(() => execFileSync(NODE, args, { env, maxBuffer: 2 ** 30 }));
const beside = (ours, peer, theirs) => `${figure(ours)}${peer ? ` (${figure(theirs / ours)} × ${peer})` : ""}`;

/** The rows must have been measured warm, for their peers' times. */
export async function interfaces(rows) {
  const table = [];
  for (const row of rows.filter(({ sameSize, name }) => !sameSize && !name.endsWith("again"))) {
    const { name, file, range = {}, results, peers } = row;
    const peer = peers[0] === "JSON.parse" ? undefined : fastestPeer(row);

    const flags = Object.entries(range).flatMap(([flag, value]) => [`--${flag}`, String(value)]);
    const cli = await wholeProcess(CLI, file, ...flags);
    const peerProcess = peer === "pdftoppm"
      ? results[peer].ms
      : peer && await wholeProcess(join(import.meta.dirname, "contender.js"), peer, "cold", JSON.stringify([row]));

    // The server outlives a read, so only a new timestamp makes it forget what it knows of a file.
    const touch = row.fresh ? () => fs.utimesSync(file, new Date(), new Date()) : undefined;
    const request = { name: "Read", arguments: { file_path: file, ...range } };
    const mcp = await overMcp([CLI, "mcp", "--allow", dirname(file)], request, touch);
    const rival = peers.includes("mcp-fs") &&
      await overMcp([MCP_FS, dirname(file)], { name: "read_text_file", arguments: { path: file } });

    const edge = fs.statSync(file).size < 12e6 && await inWorkerd(row);
    table.push([
      name,
      beside(cli, peer, peerProcess),
      beside(mcp, rival && "mcp-fs", rival),
      edge ? beside(edge, peer, results[peer]?.ms) : "",
    ]);
  }
  printTable(
    "Other interfaces (ms)",
    ["work", "command, whole process", "MCP, warm round trip", "workerd, warm"],
    table,
  );
}
