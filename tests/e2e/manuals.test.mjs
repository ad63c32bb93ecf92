/** The man pages and completion that the programs print, as man and bash take them. */
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { test } from "node:test";
import { run } from "./harness/index.mjs";

const print = async (program, ...args) => (await run(program, args)).stdout;

/** What bash is offered for the last word of a line. With nothing, it falls back on files. */
async function complete(line) {
  const words = line.split(" ");
  const script = `${await print(words[0], "--manual", "bash")}
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    read -r _ _ _ _ function _ < <(complete -p "$1")
    $function "$1" "\${COMP_WORDS[-1]}" "\${COMP_WORDS[-2]}"
    echo "\${COMPREPLY[*]}"`;
  return execFileSync("bash", ["-c", script, "bash", ...words], { encoding: "utf8" }).trim();
}

test("bash completes commands, flags and phrases, and leaves values and operands to files", async () => {
  for (const [line, offers] of Object.entries({
    "skepd veri": "verify",
    "skepd --lis": "--listen",
    "skepd --lan --tls": "--tls-cert --tls-key",
    "skepd sim --sce": "--scenario",
    "skepd sim --lis": "",
    "skepd --data ": "",
    "skepd verify ": "",
    "skep --": "--help --version",
    "skep admin stri": "strike",
    "skep admin --json stri": "strike",
    "skep admin --key stri": "",
    "skep admin undo stri": "",
  }))
    assert.equal(await complete(line), offers, line);
});

test("a man page renders with no warning, and has every flag of --help", async () => {
  for (const program of ["skepd", "skep"]) {
    const { status, stdout, stderr } = spawnSync("man", ["--warnings", "--local-file", "-"], {
      input: await print(program, "--manual", "man"),
      encoding: "utf8",
    });
    assert.deepEqual([status, stderr], [0, ""]);
    const help = await print(program, "--help");
    const commands = help.match(/(?<=^ {2})\w[\w-]+/gm);
    assert.ok(commands.length > 3);
    for (const command of commands) {
      assert.ok(stdout.includes(`${program} ${command}`), command);
      for (const flag of (await print(program, command, "--help")).match(/(?<=^ {2})--\S+/gm))
        assert.ok(stdout.includes(flag), `${program} ${command} ${flag}`);
    }
  }
});
