/** What skepd balance measures, against the runs of the same games and a pack with known answers. */
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { readRun, scratchFolder, skepd } from "./harness/index.mjs";

/** The standard pack, and contests on a small map that end in turn 3. */
async function contestPack() {
  const folder = scratchFolder();
  await skepd("export-pack", folder);
  const scenario = { like: "first-wave", contest: true, min_seats: 2, turns: 3, waves: null };
  const mod = {
    scenarios: {
      race: {
        ...scenario,
        objectives: ["plan"],
        builds: ["fanning-comb"],
        topics: null,
        colony: { deck: ["mend"] },
      },
      truce: { ...scenario, objectives: null },
    },
    objectives: { plan: { progress: "planned(fan) && turn == 3" } },
  };
  writeFileSync(join(folder, "mod.json"), JSON.stringify(mod));
  return folder;
}

async function commandsOf(seed) {
  const out = join(scratchFolder(), "game.skeprun");
  await skepd("sim", "--scenario", "first-wave", "--seed", seed, "--seats", "2", "--out", out);
  const { body } = readRun(readFileSync(out));
  assert.equal(body.result.outcome, "won");
  return body.commands;
}

test("commands a turn, and what winners used, are those of the game's run", async () => {
  const commands = await commandsOf("one-1");
  const args = ["--scenario", "first-wave", "--seats", "2", "--seeds", "one-", "--games", "1"];
  const { json } = await skepd("balance", ...args, "--json");

  const turns = [];
  const pending = [0, 0];
  for (const [seat, command] of commands) {
    pending[seat]++;
    if (command.do === "end_turn") turns.push(...pending.splice(seat, 1, 0));
  }
  turns.sort((a, b) => a - b);
  const quartiles = [0, 1, 2, 3, 4].map((quarter) => turns[((turns.length - 1) * quarter) >> 2]);
  assert.deepEqual(Object.values(json.commands_per_turn), quartiles);

  for (const [sort, verb, key] of [
    ["topics", "research", "topic"],
    ["units", "train", "kind"],
  ]) {
    const ordered = commands
      .filter(([, command]) => command.do === verb)
      .map(([, command]) => command[key]);
    const used = Object.keys(json.used[sort]).filter((id) => json.used[sort][id]);
    assert.ok(used.includes(ordered[0]) && used.every((id) => ordered.includes(id)), sort);
    assert.deepEqual(
      json.never_used[sort],
      Object.keys(json.used[sort]).filter((id) => !used.includes(id)),
    );
  }
});

test("a contest is summed up by place, with a bot for each seat", async () => {
  const pack = await contestPack();
  const balance = (...args) => skepd("balance", "--pack", pack, "--games", "4", ...args);
  const race = (
    await balance("--scenario", "race", "--bot", "idle,idle", "--bot", "strong", "--json")
  ).json;
  assert.deepEqual([race.won, race.won_by_place, race.draws], [0, [0, 0, 4], 0]);
  assert.equal(race.winning_turns.median, 3);
  assert.deepEqual(
    [race.used.topics, race.used.cards, race.never_used.cards],
    [{}, { mend: 0 }, ["mend"]],
  );

  const truce = (await balance("--scenario", "truce", "--json")).json;
  assert.deepEqual([truce.won_by_place, truce.draws, truce.winning_turns], [[0, 0], 4, null]);

  const { stdout } = await balance("--scenario", "race", "--bot", "strong,idle");
  assert.match(stdout, /^1 +strong +4 +100\.0%\n2 +idle +0 +0\.0%\ndraws +0/m);
  assert.match(stdout, /Never used by a winner:.* mend\n/s);
  const misfit = await balance("--scenario", "race", "--bot", "strong,idle", "--seats", "3");
  assert.deepEqual([misfit.status, misfit.stdout], [1, ""]);
  assert.match(misfit.stderr, /--bot has 2 names, but --seats is 3/);
});

test("the plot has a line for each place and resource, and a failure to write it loses no figure", async () => {
  const plot = join(scratchFolder(), "race.svg");
  const args = [
    "--pack",
    await contestPack(),
    "--scenario",
    "race",
    "--bot",
    "strong,idle",
    "--games",
    "2",
  ];
  await skepd("balance", ...args, "--plot", plot);
  const lines = readFileSync(plot, "utf8").matchAll(
    /<polyline aria-label='([^']+)'.* points=' (.*)'/g,
  );
  const heights = Object.fromEntries(
    [...lines].map(([, name, points]) => [
      name,
      points.split(" ").map((xy) => Number(xy.split(",")[1])),
    ]),
  );
  const [zero] = heights.drawn;
  assert.deepEqual(heights["2: idle"], [zero, zero, zero]);
  assert.deepEqual(
    heights["1: strong"].map((y) => y < zero),
    [false, false, true],
  );
  assert.equal(heights["wax of winners"][0], heights["wax of losers"][0]);
  assert.ok(heights["wax of winners"][1] > heights["wax of losers"][1], "the winner spent wax");

  const unwritten = await skepd("balance", ...args, "--plot", join(plot, "no.svg"));
  assert.equal(unwritten.status, 1);
  assert.match(unwritten.stdout, /^Won 2 of 2/);
  assert.match(unwritten.stderr, /Cannot write .*no\.svg/);
});
