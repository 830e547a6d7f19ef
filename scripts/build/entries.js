/** The package finds its own files from a folder of this name. */
export const FOLDER = "dist/node/runtimes/server";

/** Where the server build has an entry of the manifest, by its path in exports. */
export const serverEntry = (entry) => `./${FOLDER}/${entry === "." ? "index" : entry.slice(2).replaceAll("/", "-")}.js`;
