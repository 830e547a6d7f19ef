// The folders that a client opens to the server.
import { homedir } from "node:os";
import { dirname, isAbsolute, join, resolve, sep } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { ProtocolErrorCode, type ServerContext, type StandardSchemaV1 } from "@modelcontextprotocol/server";
import { codeOf } from "../../files/file_system.ts";
import { diskFiles } from "../../runtimes/server/disk.ts";

const ROOTS_TIMEOUT_MS = 10_000;

/** The SDK's own schema refuses the whole list if one root is not a `file://` URL. */
const ANY_ROOTS: StandardSchemaV1<unknown, unknown[]> = {
  "~standard": {
    version: 1,
    vendor: "theus",
    validate(result) {
      const { roots } = result as { roots?: unknown };
      return { value: Array.isArray(roots) ? roots : [] };
    },
  },
};

/** Asks a client of the protocols before 2026. Some declare roots and then do not know the request. */
export async function requestRoots({ send, signal }: ServerContext["mcpReq"]): Promise<unknown[] | undefined> {
  try {
    return await send({ method: "roots/list" }, ANY_ROOTS, { signal, timeout: ROOTS_TIMEOUT_MS });
  } catch (error) {
    return codeOf(error) === ProtocolErrorCode.MethodNotFound ? [] : undefined;
  }
}

/** The root as a path on this machine, if it is one. Cursor sends bare paths. */
function folderOf(root: unknown): string | undefined {
  const uri = (root as { uri?: unknown } | null)?.uri;
  if (typeof uri !== "string") return undefined;
  if (isAbsolute(uri)) return resolve(uri);
  try {
    return resolve(fileURLToPath(uri));
  } catch {
    return undefined;
  }
}

/** The top of a disk, or a folder that holds the home folder, is too much to open without being asked to. */
async function isNarrow(folder: string): Promise<boolean> {
  const [real, home] = await Promise.all([folder, homedir()].map((path) => diskFiles.realPath!(path)));
  return real !== dirname(real) && !join(home, sep).startsWith(join(real, sep));
}

/** The usable roots. If none is on this machine, the working directory stands in. */
export async function foldersOf(roots: unknown[]): Promise<string[]> {
  const local = roots.flatMap((root) => folderOf(root) ?? []);
  const folders = local.length ? local : [process.cwd()];
  const narrow = await Promise.all(folders.map((folder) => isNarrow(folder).catch(() => false)));
  return folders.filter((_, index) => narrow[index]);
}
