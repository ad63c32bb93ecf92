/** Runs the programs that trials measure. */
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { programPath, scratchFolder } from "../../e2e/harness/programs.mjs";

const execute = promisify(execFile);

/** Runs a program that skep_bench built, and gives the JSON that it prints. */
export async function bench(name, ...args) {
  const { stdout } = await execute(programPath(`../tests/bin/bench_${name}`), args.map(String));
  return JSON.parse(stdout);
}

/** Runs any program to its end. Gives {stdout, seconds}, in processor time to the millisecond. */
export async function timed(command, args, options) {
  const file = join(scratchFolder(), "time");
  const script = 'TIMEFORMAT="%3U %3S"; { time "$@" </dev/null 2>&3; } 3>&2 2>"$0"';
  const { stdout } = await execute("bash", ["-c", script, file, command, ...args.map(String)], {
    env: { ...process.env, LC_ALL: "C" },
    ...options,
  });
  const [user, system] = readFileSync(file, "utf8").split(" ").map(Number);
  return { stdout, seconds: user + system };
}
