import { scenarios } from "../scenarios/all.js";
import { diskTest } from "../support/local.js";

for (const { name, run } of scenarios) diskTest(name, run);
