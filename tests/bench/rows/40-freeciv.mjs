/** Skep's rounds, and the verifying of a whole run, beside a turn of Freeciv with four AIs. */
import assert from "node:assert/strict";
import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { scratchFolder, skepd } from "../../e2e/harness/programs.mjs";
import { bench, timed } from "../frame/programs.mjs";

/** About as many as a skirmish lasts. Freeciv's turns grow dearer as they go. */
const TURNS = 50;
const GAMES = 5;

const script = (turns) => `set aifill 4
set minplayers 0
set mapsize FULLSIZE
set size 4
set gameseed 1
set mapseed 1
set timeout -1
set autosaves ""
set scorelog enabled
set endturn ${turns}
hard
start
`;

function freePort() {
  return new Promise((resolve) => {
    const server = createServer().listen(0, "127.0.0.1", () => {
      const { port } = server.address();
      server.close(() => resolve(port));
    });
  });
}

/** Freeciv does not run as root, so root starts it as nobody. */
async function freecivSeconds(turns) {
  const cwd = mkdtempSync(join(tmpdir(), "skep-freeciv-"));
  try {
    chmodSync(cwd, 0o777);
    writeFileSync(join(cwd, "game.serv"), script(turns));
    const user = process.getuid() === 0 ? ["setpriv", "--reuid=nobody"] : [];
    const server = ["/usr/games/freeciv-server", "--exit-on-end", "--read", "game.serv"];
    const network = ["--bind", "127.0.0.1", "--port", await freePort(), "--Announce", "none"];
    const { seconds } = await timed("env", [`HOME=${cwd}`, ...user, ...server, ...network], {
      cwd,
    });
    const log = readFileSync(join(cwd, "freeciv-score.log"), "utf8");
    assert.match(log, new RegExp(`^turn ${turns} `, "m"));
    return seconds;
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

const runs = [];
for (let game = 0; game < GAMES; game++) {
  runs.push(join(scratchFolder(), "year.skeprun"));
  await skepd("sim", "--scenario", "year", "--seed", `bench-${game}`, "--out", runs[game]);
}

export default {
  rounds: 9,
  trials: {
    skirmish: () => bench("games", "skirmish-wide", 4, GAMES),
    freeciv: async () => ({
      ms: (((await freecivSeconds(TURNS + 1)) - (await freecivSeconds(1))) * 1000) / TURNS,
    }),
    verify: () => bench("verify", ...runs),
  },
  rows: ({ skirmish, freeciv, verify }) =>
    [
      {
        work: "A round of four-bot `skirmish` on 3,906 tiles",
        skep: skirmish.roundMs,
        atMost: 1 / 100,
      },
      { work: "Verifying a whole `year` run", skep: verify.ms, atMost: 1 / 5 },
    ].map((row) => ({ ...row, unit: "ms", peer: "a turn of Freeciv", theirs: freeciv.ms })),
};
