// The MCP server behind `theus-read mcp`.
import { homedir } from "node:os";
import { dirname, join, sep } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  inputRequired,
  inputResponse,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type Tool,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { LRUCache } from "lru-cache";
import { pathsFor } from "../files/paths.ts";
import { createPermit, type Permissions } from "../files/permissions.ts";
import { literalRule } from "../files/rule_slips.ts";
import { VERSION } from "../manifest.ts";
import { diskFiles } from "../runtimes/server/disk.ts";
import { createReadTool } from "../runtimes/server/tool.ts";
import { memoryStore } from "../state/memory_store.ts";
import type { CallResult } from "../base/results.ts";
import type { ReadTool } from "../tool/tool.ts";
import * as failures from "../base/failures.ts";

/** A root, or a folder that holds the home folder, is too much to open without being asked to. */
async function isNarrow(directory: string): Promise<boolean> {
  const [real, home] = await Promise.all([directory, homedir()].map((path) => diskFiles.realPath!(path)));
  return real !== dirname(real) && !join(home, sep).startsWith(join(real, sep));
}

async function narrowOnes(directories: string[]): Promise<string[]> {
  const narrow = await Promise.all(directories.map(isNarrow));
  return directories.filter((_, index) => narrow[index]);
}

function toMcp({ content, isError }: CallResult): CallToolResult {
  return {
    content: content.map((block) =>
      block.type === "text" ? block : { type: "image", mimeType: block.mediaType, data: block.base64 }
    ),
    isError,
  };
}

/** Serves on standard input and output until the input ends. */
export function serveMcp({ allow, deny }: { allow?: string[]; deny?: string[] }): void {
  // Cursors outlive a change of roots, and each hop is checked against the roots of its own call.
  const store = memoryStore();
  function create(allow: string[], roots: string[] = []): ReadTool {
    // A relative rule holds under every root.
    const context = { paths: pathsFor(diskFiles.windows), home: homedir() };
    const permits = roots.slice(1).map((cwd) =>
      createPermit({ deny, secrets: "allow" }, diskFiles, { ...context, cwd })
    );
    const authorize: Permissions["authorize"] = async (path, options) =>
      (await Promise.all(permits.map((permit) => permit.allows(path, options)))).every(Boolean);
    const permissions = { allow, deny, authorize: deny && permits.length ? authorize : undefined };
    // Several agents may share a connection, so one's read must not become another's stub. MCP has no PDF block.
    return createReadTool({ cwd: roots[0], permissions, store, dedupe: false, extended: true, model: { pdf: false } });
  }
  const explicit = create(allow ?? []);
  const byRoots = new LRUCache<string, { tool?: ReadTool }>({ max: 16 });

  async function toolFor(roots: { uri: string }[]): Promise<ReadTool | undefined> {
    if (allow) return explicit;
    const key = JSON.stringify(roots);
    if (!byRoots.has(key)) {
      const folders = roots.filter(({ uri }) => uri.startsWith("file:")).map(({ uri }) => fileURLToPath(uri));
      const allowed = await narrowOnes(roots.length ? folders : [process.cwd()]);
      byRoots.set(key, { tool: allowed.length ? create(allowed.map(literalRule), allowed) : undefined });
    }
    return byRoots.get(key)!.tool;
  }

  serveStdio(() => {
    const server = new Server({ name: "theus-read", version: VERSION }, { capabilities: { tools: {} } });
    const { name, description } = explicit;
    const annotations = { readOnlyHint: true, openWorldHint: false };
    server.setRequestHandler("tools/list", () => ({
      tools: [{ name, description, inputSchema: explicit.inputSchema as Tool["inputSchema"], annotations }],
    }));

    server.setRequestHandler("tools/call", async ({ params }, { mcpReq }) => {
      if (params.name !== name) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `The only tool is ${name}.`);
      const declared = (mcpReq.envelope as Record<string, ClientCapabilities> | undefined)
        ?.[CLIENT_CAPABILITIES_META_KEY];
      const answer = inputResponse(mcpReq.inputResponses, "roots");
      if (!allow && (declared ?? server.getClientCapabilities())?.roots && answer.kind !== "roots") {
        return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });
      }
      const tool = await toolFor(answer.kind === "roots" ? answer.roots : []);
      if (!tool) return { content: [{ type: "text", text: failures.nothingAllowed().message }], isError: true };

      const progressToken = mcpReq._meta?.progressToken;
      function onProgress(progress: number, total: number): void {
        if (progressToken === undefined) return;
        mcpReq.notify({ method: "notifications/progress", params: { progressToken, progress, total } }).catch(() => {});
      }
      return toMcp(await tool.call(params.arguments ?? {}, { signal: mcpReq.signal, onProgress }));
    });
    return server;
  });
}
