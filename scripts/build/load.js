// Shipped beside the server build, whose every `import()` goes through it.
const { process } = globalThis;
const { createRequire } = process.getBuiltinModule("node:module");
const { fileURLToPath } = process.getBuiltinModule("node:url");

const canRequire = process.features.require_module && !process.versions.deno && !process.versions.bun &&
  import.meta.url.endsWith("/runtimes/server/load.js");
const loaded = new Map();

/**
 * Node never retries an import that failed, as one does when no descriptor is free for a moment. It does retry
 * `require`, which leaves the module loaded for the import that follows. The import stays, for bundlers to see.
 */
export async function loadOrRetry(specifier, importIt) {
  if (loaded.has(specifier)) return loaded.get(specifier);
  try {
    if (canRequire) createRequire(import.meta.url)(fileURLToPath(import.meta.resolve(specifier)));
  } catch (error) {
    if (/^(EMFILE|ENFILE|ERR_INVALID_PACKAGE_CONFIG)$/.test(error.code)) throw error;
  }
  const module = await importIt();
  loaded.set(specifier, module);
  return module;
}
