// Keeps swapping what a path leads to, until it is killed or a minute has passed.
import fs from "node:fs";
import process from "node:process";

const [dir] = process.argv.slice(2);
const at = (name) => `${dir}/allowed/${name}`;

function replace(name, make) {
  make(at("next"));
  fs.renameSync(at("next"), at(name));
}

console.log("ready");
for (const end = Date.now() + 60_000; Date.now() < end;) {
  replace("link", (path) => fs.symlinkSync(`${dir}/denied/file`, path));
  replace("link", (path) => fs.symlinkSync(at("good"), path));
  replace("file", (path) => fs.symlinkSync(`${dir}/denied/file`, path));
  replace("file", (path) => fs.linkSync(at("good"), path));
  for (const name of ["real-folder", "folder-link"]) {
    fs.renameSync(at(name), at("folder"));
    fs.statSync(at("folder"));
    fs.renameSync(at("folder"), at(name));
  }
}
