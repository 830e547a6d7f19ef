// @ts-self-types="./text_modules.d.ts"
// An edge runtime compiles nothing during a request, so each module is an import that the bundler resolves.
import lines from "../../../wasm/build/lines.wasm";
import tokens from "../../../wasm/build/tokens.wasm";

export const textModules = { lines, tokens };
