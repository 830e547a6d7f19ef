// Every `import()` of the server build goes through this, which the build puts in the file that loads first.
const loadedModules = new Map();
let requireModule;

function required(specifier) {
  const { process } = globalThis;
  const isBuilt = /\/runtimes\/server\/start-[\w-]+\.js$/.test(import.meta.url);
  if (!process.features.require_module || process.versions.deno || process.versions.bun || !isBuilt) return undefined;
  requireModule ??= process.getBuiltinModule("node:module").createRequire(import.meta.url);
  try {
    if (specifier.startsWith(".")) return requireModule(specifier);
    // A package may give `require` other exports than `import`, so this only loads its files.
    requireModule(process.getBuiltinModule("node:url").fileURLToPath(import.meta.resolve(specifier)));
  } catch (error) {
    if (/^(EMFILE|ENFILE|ERR_INVALID_PACKAGE_CONFIG)$/.test(error.code)) throw error;
  }
}

/**
 * Node never retries an import that failed, as one does when no descriptor is free for a moment. It does retry
 * `require`, which leaves the module loaded for any import that follows. The import stays, for bundlers to see.
 */
export async function loadOrRetry(specifier, importIt) {
  if (!loadedModules.has(specifier)) loadedModules.set(specifier, required(specifier) ?? await importIt());
  return loadedModules.get(specifier);
}
