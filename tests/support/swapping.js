// Reads three paths while another process swaps a link, a file and a folder between allowed and denied.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { join } from "node:path";
import { command, root } from "./local.js";

const NAMES = ["link", "file", "folder/file"];

/** Each path is sometimes read and sometimes refused, and nothing else is ever returned. */
export const SAFE = NAMES.map(() => ["     1\tpublic", "permission_denied"]);

export async function withSwapping({ dir, file }, use) {
  for (const name of ["good", "file", "link", "real-folder/file"]) file(`allowed/${name}`, "public");
  file("denied/file", "secret");
  fs.symlinkSync(join(dir, "denied"), join(dir, "allowed/folder-link"));
  const swapper = spawn(...command(join(root, "tests/support/swapper.js"), dir));
  try {
    await once(swapper.stdout, "data");
    await use(join(dir, "allowed"));
  } finally {
    if (swapper.kill()) await once(swapper, "exit");
  }
}

export async function outcomesOf(tool, allowed) {
  const all = [];
  for (const name of NAMES) {
    const outcomes = new Set();
    for (let read = 0; read < 10_000; read++) {
      outcomes.add(
        await tool.read({ file_path: join(allowed, name) }).then(
          ({ content }) => content,
          ({ code, message }) => code === "io_error" ? message : code,
        ),
      );
    }
    for (const lost of ["file_changed", "not_found", "is_directory"]) outcomes.delete(lost);
    all.push([...outcomes].sort());
  }
  return all;
}
