// One read in a new process, with its time and peak memory: one_read.js ARGUMENTS_AS_JSON.
import fs from "node:fs";
import process from "node:process";
import { api } from "../../tests/support/local.js";
import { timed } from "./timing.js";

let outcome;
const read = () => api.createReadTool().read(JSON.parse(process.argv[2]));
const ms = await timed(async () => outcome = await read().then(({ type }) => type, ({ code }) => code));
// The peak in resourceUsage() would include the parent's, from before this process was forked.
const peak = /VmHWM:\s+(\d+)/.exec(fs.readFileSync("/proc/self/status", "utf8"))[1] / 1024;
console.log(JSON.stringify({ outcome, ms, peak }));
