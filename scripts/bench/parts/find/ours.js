// Times one call, each time on a new tool: ours.js ARGUMENTS_AS_JSON.
import process from "node:process";
import { api } from "../../../../tests/support/local.js";
import { warmMedian, watching } from "../../timing.js";

const read = () => api.createReadTool().read(JSON.parse(process.argv[2]));
const ms = await warmMedian(read);
console.log(JSON.stringify({ ms, ...await watching(read) }));
