import fs from "node:fs";

/** Writes the licence and notice files of every package that has code in `chunks`, or that is in `folders`. */
export function writeLicences(directory, chunks, folders = []) {
  const ids = chunks.flatMap(({ moduleIds = [] }) => moduleIds.map((id) => id.replaceAll("\\", "/")));
  const packages = new Map(
    [...folders, ...ids].flatMap((id) => {
      const [folder, name] = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)\//.exec(id) ?? [];
      return folder && fs.existsSync(folder) ? [[name, folder]] : [];
    }),
  );
  const sections = [...packages].sort().map(([name, folder]) => {
    const { version, license } = JSON.parse(fs.readFileSync(`${folder}package.json`));
    const files = fs.readdirSync(folder, { withFileTypes: true }).filter((file) =>
      file.isFile() && /^(licen[cs]e|notice|copying)/i.test(file.name)
    );
    return [`# ${name} ${version} (${license})`, ...files.map((file) => fs.readFileSync(folder + file.name, "utf8"))]
      .join("\n\n");
  });
  fs.writeFileSync(`${directory}/LICENSES.txt`, sections.join("\n\n"));
}
