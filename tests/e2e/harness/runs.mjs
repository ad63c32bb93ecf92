/** Run files: made by `skepd sim`, taken apart, put together again, and played on a server. */
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decode, encode } from "@msgpack/msgpack";
import { hash, hex, Identity } from "./keys.mjs";
import { run as runProgram, scratchFolder, skepd } from "./programs.mjs";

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

/** The same game under another key. */
export function byAnother(run, changes = {}, identity = new Identity()) {
  const copy = signRun(run, { seats: [{ key: identity.key, team: 0 }], ...changes }, [identity]);
  return { ...copy, identity };
}

/** Another key's copy that is no repeat. The bits of `number` say which turns end by a time-out. */
export function disguised(run, number) {
  let turn = 0;
  const commands = run.body.commands.map(([seat, cmd]) =>
    cmd.do === "end_turn" && Math.floor(number / 2 ** turn++) % 2
      ? [-1, { do: "time_out", seat }]
      : [seat, cmd],
  );
  return byAnother(run, { commands });
}

/** What `skepd verify --json` makes of those bytes. */
export function verify(bytes, ...flags) {
  const path = join(scratchFolder(), "some.skeprun");
  writeFileSync(path, bytes);
  return skepd("verify", path, "--json", ...flags);
}

/** The flags with which `skep` acts for that identity on that server. */
export function flagsFor(server, identity) {
  const key = join(scratchFolder(), "key");
  writeFileSync(key, hex(identity.seed));
  return ["--server", server.url, "--key", key];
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
  const { status, stderr } = await runProgram(options.program ?? "skepd", ["sim", ...args]);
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

/** Two wins on one seed, the worse first. */
export async function twoWins() {
  for (let attempt = 1; attempt <= 20; attempt++) {
    const runs = await Promise.all(
      ["fair", "strong"].map((bot) => simulate({ seed: `pair-${attempt}`, bot })),
    );
    const [a, b] = runs.map(({ body }) => body.result);
    if (a.outcome === "won" && b.outcome === "won" && a.turns !== b.turns)
      return a.turns > b.turns ? runs : runs.reverse();
  }
  assert.fail("The bots never won in different turns.");
}

/** Sends a run's commands, or those from `start` to `end`, each by the client in its seat. */
export async function playRun(clients, run, start = 0, end = undefined) {
  for (const [seat, cmd] of run.body.commands.slice(start, end)) await clients[seat].command(cmd);
}

/** A folder with the standard pack in it, once `change` has edited one of its files. */
export function packWith(file, change) {
  const folder = scratchFolder();
  cpSync(new URL("../../../server/content", import.meta.url), folder, {
    recursive: true,
    dereference: true,
  });
  const json = JSON.parse(readFileSync(join(folder, file), "utf8"));
  change(json);
  writeFileSync(join(folder, file), JSON.stringify(json));
  return folder;
}

/** One with another hash, in which every game goes as before. */
export function editedPack() {
  return packWith("scenarios/first-wave.json", ({ scenarios }) => {
    scenarios["first-wave"].featured_seed = `edited-${scenarios["first-wave"].featured_seed}`;
  });
}
