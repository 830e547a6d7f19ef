// The MCP server behind `theus-read mcp`.
import process from "node:process";
import type { Writable } from "node:stream";
import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  inputRequired,
  inputResponse,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerContext,
  type Tool,
} from "@modelcontextprotocol/server";
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import type { CallResult } from "../../base/results.ts";
import { VERSION } from "../../manifest.ts";
import type { ReadToolOptions } from "../../tool/options.ts";
import type { CallableTool } from "../../tool/tool.ts";
import { requestRoots } from "./roots.ts";
import { createTools, HOST_LIMITS } from "./tools.ts";

const TOO_WIDE = "it was given only / or the home folder, which it does not open by default";
const NO_ANSWER = "the client did not answer when asked for its roots";

function nothingAllowed(reason: string): CallToolResult {
  const text = `This server may read nothing: ${reason}. Ask the user to start it with --allow DIR.`;
  return { content: [{ type: "text", text }], isError: true };
}

function toMcpTool({ name, description, inputSchema }: CallableTool, title: string, maxChars: number): Tool {
  return {
    name,
    title,
    description,
    inputSchema: inputSchema as Tool["inputSchema"],
    annotations: { title, readOnlyHint: true, openWorldHint: false },
    // Claude Code swaps a longer result for a preview. Its own threshold is 50,000, and is not to be lowered.
    _meta: { "anthropic/maxResultSizeChars": Math.max(maxChars, 50_000) },
  };
}

function toMcpResult({ content, isError }: CallResult): CallToolResult {
  return {
    content: content.map((block) =>
      block.type === "text" ? block : { type: "image", mimeType: block.mediaType, data: block.base64 }
    ),
    isError,
  };
}

function progressOf({ _meta, notify }: ServerContext["mcpReq"]): (progress: number, total: number) => void {
  const progressToken = _meta?.progressToken;
  let last = 0;
  return (progress, total) => {
    // Progress may only rise, and each file of a batch counts from the start.
    if (progressToken === undefined || progress <= last) return;
    last = progress;
    notify({ method: "notifications/progress", params: { progressToken, progress, total } }).catch(() => {});
  };
}

/** Answers what comes on standard input, until that ends. */
export function serveMcp(options: ReadToolOptions, output: Writable): Promise<void> {
  const { explicit, forRoots } = createTools(options);
  const maxChars = options.limits?.maxPageBytes ?? HOST_LIMITS.maxPageBytes;
  const tools = [
    toMcpTool(explicit, "Read a file", maxChars),
    toMcpTool(explicit.many, "Read several files", maxChars),
  ];

  serveStdio(({ era }) => {
    const identity = { name: "theus-read", title: "Theus Read", version: VERSION };
    const server = new Server(identity, { capabilities: { tools: {} } });
    server.setRequestHandler("tools/list", () => ({ tools }));

    server.setRequestHandler("tools/call", async ({ params }, { mcpReq }) => {
      if (!tools.some(({ name }) => name === params.name)) {
        const names = tools.map(({ name }) => name).join(" and ");
        throw new ProtocolError(ProtocolErrorCode.InvalidParams, `The only tools are ${names}.`);
      }
      let tool = options.permissions?.allow && explicit;
      if (!tool) {
        const envelope = mcpReq.envelope as Record<string, ClientCapabilities> | undefined;
        const declared = (envelope?.[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities())?.roots;
        const answer = inputResponse(mcpReq.inputResponses, "roots");
        if (declared && era === "modern" && answer.kind !== "roots") {
          return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });
        }
        const roots = answer.kind === "roots" ? answer.roots : declared ? await requestRoots(mcpReq) : [];
        tool = roots && await forRoots(roots);
        if (!tool) return nothingAllowed(roots ? TOO_WIDE : NO_ANSWER);
      }
      const { call } = params.name === tool.name ? tool : tool.many;
      return toMcpResult(await call(params.arguments ?? {}, { signal: mcpReq.signal, onProgress: progressOf(mcpReq) }));
    });
    return server;
  }, { transport: new StdioServerTransport(process.stdin, output) });
  return new Promise((resolve) => process.stdin.once("end", resolve).once("close", resolve));
}
