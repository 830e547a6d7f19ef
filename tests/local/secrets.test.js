import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { diskTest } from "../support/local.js";
import { fails } from "../support/suite.js";

function link(dir, name, target) {
  fs.symlinkSync(target, join(dir, name));
  return join(dir, name);
}

diskTest("secrets: a link to one is refused, and so is a link with the name of one", async ({ dir, file, tool }) => {
  const links = [link(dir, "notes.txt", file("app/.env", "A=1")), link(dir, ".env", file("values", "A=1"))];
  for (const file_path of links) await fails(tool().read({ file_path }), "permission_denied", /holds secrets/);
});

diskTest("secrets: a rule that names a link opens what it leads to", async ({ dir, file, tool }) => {
  const file_path = link(dir, ".env", file(".env.development", "A=1"));
  assert.match((await tool({ permissions: { allow: [file_path] } }).read({ file_path })).content, /A=1/);
});

diskTest("secrets: a rule that names one does not open another through a new link", async ({ dir, file, tool }) => {
  const reader = tool({ permissions: { allow: [dir, join(dir, ".env")] } });
  await reader.read({ file_path: file("a.txt", "a") });
  await fails(reader.read({ file_path: link(dir, ".env", file(".netrc", "a")) }), "permission_denied");
});
