import assert from "node:assert/strict";
import { test } from "node:test";
import { FORMATS } from "#src/formats/all";
import { samples } from "../samples/all.js";

test("every format has a sample, and so is held to the contract", () => {
  const missing = FORMATS.filter(({ name }) => name !== "foreign" && !samples.some(({ format }) => format === name));
  assert.deepEqual(missing.map(({ name }) => name), []);
});
