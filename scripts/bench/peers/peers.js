// Other read tools, each called below its agent with the least set-up that it accepts. None of them reaches the
// network this way: each gets a bare configuration with telemetry off. `load()` gives `read(path, range)`.
import { dirname } from "node:path";
import process from "node:process";

const inside = (path) => import(new URL(`node_modules/${path}`, import.meta.url).href);
const answering = (values) => Object.fromEntries(Object.entries(values).map(([name, value]) => [name, () => value]));

export const PEERS = {
  async pi() {
    process.env.PI_OFFLINE = "1";
    // The tool's own file: the package's entry would load the whole agent and flatter our start-up ratio.
    const tool = (await inside("@earendil-works/pi-coding-agent/dist/core/tools/read.js")).createReadTool("/");
    return async (path, { offset, limit }) => {
      const { content } = await tool.execute("bench", { path, offset, limit });
      return { text: content[0].text };
    };
  },

  async "qwen-code"({ sees = true } = {}) {
    const engine = await inside("@qwen-code/qwen-code/chunks/fileUtils-QN2BZ4UR.js");
    async function readTextFile(request) {
      const { content, ...rest } = await engine.readFileWithLineAndLimit(request);
      return { content, _meta: rest };
    }
    const config = answering({
      getTargetDir: "/",
      getModel: "none",
      getFileSystemService: { readTextFile },
      getContentGeneratorConfig: { modalities: { image: sees, pdf: sees } },
      getTruncateToolOutputLines: 1000,
      getTruncateToolOutputThreshold: 25_000,
    });
    return async (path, { offset, limit, pages }) => {
      const { error, llmContent, linesShown } = await engine.processSingleFileContent(path, config, {
        offset: offset && offset - 1,
        limit,
        pages,
      });
      if (error) throw new Error(error);
      const size = Array.isArray(llmContent) && /overview: (\d+)x(\d+)/.exec(llmContent[0].text);
      return { text: llmContent, linesShown, edge: size ? Math.max(size[1], size[2]) : undefined };
    };
  },

  async "gemini-cli"() {
    const { ReadFileTool } = await inside("@google/gemini-cli-core/dist/src/tools/read-file.js");
    const config = answering({
      getUsageStatisticsEnabled: false,
      getTargetDir: "/",
      getFileFilteringOptions: { respectGitIgnore: false, respectGeminiIgnore: false },
      validatePathAccess: null,
      getFileSystemService: undefined,
      getMemoryContextManager: undefined,
    });
    const tool = new ReadFileTool(config, answering({ publish: 0, subscribe: 0, unsubscribe: 0 }));
    const { signal: abortSignal } = new AbortController();
    return async (file_path, { offset, limit }) => {
      const range = { ...offset && { start_line: offset }, ...limit && { end_line: (offset ?? 1) + limit - 1 } };
      const { error, llmContent } = await tool.build({ file_path, ...range }).execute({ abortSignal });
      if (error) throw new Error(error.message);
      return { text: llmContent };
    };
  },

  async "mcp-fs"() {
    const server = await inside("@modelcontextprotocol/server-filesystem/dist/lib.js");
    return async (path) => {
      server.setAllowedDirectories([dirname(path)]);
      return { text: await server.readFileContent(await server.validatePath(path)) };
    };
  },
};
