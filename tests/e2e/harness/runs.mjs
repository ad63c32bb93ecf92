/** Run files: made by `skepd sim`, taken apart, put together again, and played on a server. */
import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decode, encode } from "@msgpack/msgpack";
import { hash, hex, Identity } from "./keys.mjs";
import { scratchFolder, skepd } from "./programs.mjs";

/** Gives the file's `bytes`, its outer map as `file`, its decoded `body`, and its `id`. */
export function readRun(bytes) {
  const file = decode(bytes);
  return { bytes, file, body: decode(file.body), id: hex(hash(file.body)) };
}

/** The same run with some of its body's fields replaced, and signed by `identities`. */
export function signRun(run, changes, identities, pack = run.file.pack) {
  const body = encode({ ...run.body, ...changes });
  const signatures = identities.map((identity) => ({
    key: identity.key,
    sig: identity.sign("skep-run-1", hash(body)),
  }));
  return readRun(Buffer.from(encode({ format: 1, body, pack, signatures })));
}

/** Has bots play a game. Gives what readRun does, with the file's `path` and signer `identity`. */
export async function simulate(options = {}) {
  const { scenario = "first-wave", seed = "clover", identity = new Identity() } = options;
  const folder = scratchFolder();
  const [path, key] = [join(folder, "game.skeprun"), join(folder, "key")];
  writeFileSync(key, hex(identity.seed));
  const args = ["--scenario", scenario, "--seed", seed, "--key", key, "--out", path];
  for (const flag of ["bot", "seats", "pack", "option"]) {
    if (options[flag]) args.push(`--${flag}`, String(options[flag]));
  }
  const { status, stderr } = await skepd("sim", ...args);
  assert.equal(status, 0, stderr);
  return { ...readRun(readFileSync(path)), path, identity };
}

/** The same, on the first seed that the bots win, so that no test depends on the balance. */
export async function simulateWin(options = {}) {
  for (let attempt = 1; attempt <= 20; attempt++) {
    const run = await simulate({ ...options, seed: `${options.seed ?? "clover"}-${attempt}` });
    if (run.body.result.outcome === "won") return run;
  }
  assert.fail("The bots lost on 20 seeds in a row.");
}

/** Sends a run's commands, or those from `start` to `end`, each by the client in its seat. */
export async function playRun(clients, run, start = 0, end = undefined) {
  for (const [seat, cmd] of run.body.commands.slice(start, end)) await clients[seat].command(cmd);
}

/** A folder with the standard pack in it, but for one change to its rules. */
export function editedPack() {
  const folder = scratchFolder();
  cpSync(new URL("../../../server/content", import.meta.url), folder, {
    recursive: true,
    dereference: true,
  });
  const scenarios = join(folder, "scenarios");
  for (const path of readdirSync(scenarios).map((name) => join(scenarios, name)))
    writeFileSync(path, readFileSync(path, "utf8").replace(/"featured_seed": "/, "$&edited-"));
  return folder;
}
