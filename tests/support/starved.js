// starved.js INPUTS reads each input with no free descriptor, and then again with plenty.
import fs from "node:fs";
import process from "node:process";
import { api } from "./local.js";

const tool = api.createReadTool({ dedupe: false });
const report = { starved: 0, failures: [] };
const held = [];

/** A small file is read and closed at once, and that is when every descriptor is taken. */
const fileSystem = {
  ...api.diskFiles,
  async open(path, options) {
    const file = await api.diskFiles.open(path, options);
    return file && { ...file, close: async () => (await file.close(), takeAll()) };
  },
};

function takeAll() {
  try {
    while (true) held.push(fs.openSync(process.execPath));
  } catch (error) {
    if (error.code !== "EMFILE") throw error;
  }
}

for (const input of JSON.parse(process.argv[2])) {
  if ((await api.createReadTool({ fileSystem }).call(input)).isError) report.starved++;
  for (const descriptor of held.splice(0)) fs.closeSync(descriptor);
  const { isError, content } = await tool.call(input);
  if (isError) report.failures.push(`${input.file_path}: ${content[0].text}`);
}
console.log(JSON.stringify(report));
