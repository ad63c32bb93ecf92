/** The built programs, and folders for them to write in. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const binaries = resolve(
  process.env.SKEP_BIN ?? fileURLToPath(new URL("../../../build/bin", import.meta.url)),
);

// Removed at exit, which comes after every test has stopped what it started in there.
const scratch = mkdtempSync(join(tmpdir(), "skep-test-"));
const running = new Set();
process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
  rmSync(scratch, { recursive: true, force: true });
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

export const programPath = (name) => join(binaries, name);

/** A new empty folder. */
export const scratchFolder = () => mkdtempSync(join(scratch, "case-"));

/**
 * Starts a program in a folder of its own, without the developer's SKEP_ settings. `ulimit` is
 * arguments for the shell's builtin, and `within` a command that executes it. `output` grows as it writes, and `ended` gives that with the
 * exit `status`, or with the name of the signal that ended it.
 */
export function launch(name, args, { env, cwd = scratchFolder(), ulimit, within = [] } = {}) {
  const inherited = Object.entries(process.env).filter(([key]) => !key.startsWith("SKEP_"));
  const shell = ulimit ? ["sh", "-c", `ulimit ${ulimit} && exec "$0" "$@"`] : [];
  const [command, ...words] = [...within, ...shell, programPath(name), ...args];
  const child = spawn(command, words, {
    cwd,
    env: { ...Object.fromEntries(inherited), ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  running.add(child);
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  const ended = once(child, "close").then(([code, signal]) => {
    running.delete(child);
    return { ...output, status: code ?? signal };
  });
  return { child, output, ended };
}

/** Runs a program to its end. Gives {status, stdout, stderr}, and with --json also `json`. */
export async function run(name, args, options) {
  const ending = await launch(name, args, options).ended;
  const json = args.includes("--json") && ending.stdout ? JSON.parse(ending.stdout) : undefined;
  return { ...ending, json };
}

export const skepd = (...args) => run("skepd", args);
