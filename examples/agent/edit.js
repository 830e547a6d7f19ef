// An Edit tool for UTF-8 files. `seen` maps each path to the last result of reading it.
import { Buffer } from "node:buffer";
import fs from "node:fs/promises";

const answer = (text, isError = true) => ({ content: [{ type: "text", text }], isError });
const properties = { file_path: { type: "string" }, old_text: { type: "string" }, new_text: { type: "string" } };

export const createEditTool = (readTool, seen) => ({
  name: "Edit",
  description: "Replaces text that occurs once in a file. Read the file first, and leave out the line numbers.",
  inputSchema: { type: "object", properties, required: Object.keys(properties), additionalProperties: false },
  async call({ file_path, old_text, new_text }) {
    const last = seen.get(file_path);
    if (last?.encoding !== "utf-8") return answer("Read the file first, by this path. It must be UTF-8 text.");
    if (!await readTool.isCurrent(last.file)) return answer("The file has changed since you read it. Read it again.");

    // The model sees neither CR nor the byte order mark. As Latin-1, each byte outside the edit stays as it is.
    const newline = last.lineEnding === "crlf" ? "\r\n" : "\n";
    const asStored = (text) => Buffer.from(text.replace(/\r?\n/g, newline)).toString("latin1");
    const parts = (await fs.readFile(last.file.realPath, "latin1")).split(asStored(old_text));
    if (parts.length !== 2) return answer(`old_text occurs ${parts.length - 1} times, and must occur once.`);
    await fs.writeFile(last.file.realPath, parts.join(asStored(new_text)), "latin1");

    // The model knows its own edit, so it need not read again before the next one.
    seen.set(file_path, { ...last, file: (await readTool.read({ file_path, limit: 1 })).file });
    return answer("Done.", false);
  },
});
