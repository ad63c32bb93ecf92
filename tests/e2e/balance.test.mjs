/**
 * The targets that docs/balance.md gives for the standard pack. A rate needs hundreds of games, so a
 * sample checks only what a few can show, and `tests/run.sh --long` checks each target itself.
 */
import assert from "node:assert/strict";
import { test } from "node:test";
import { skepd } from "./harness/index.mjs";

const long = Boolean(process.env.SKEP_TEST_LONG);

async function balance(scenario, bot, games, ...more) {
  const args = ["--scenario", scenario, "--bot", bot, "--games", `${games}`, "--json", ...more];
  const report = (await skepd("balance", ...args)).json;
  assert.equal(report.exhausted, 0);
  return { ...report, percent: (100 * report.won) / games };
}

function assertWithin(value, least, most, what) {
  assert.ok(value >= least && value <= most, `${what} is ${value}, not ${least} to ${most}`);
}

test("first-wave is won by the default bot, and never by the idle one", async () => {
  const games = long ? 500 : 40;
  assertWithin((await balance("first-wave", "strong", games)).percent, 80, 100, "strong");
  assert.equal((await balance("first-wave", "idle", games)).won, 0);
  assert.equal((await balance("first-wave", "idle", games / 4, "--seats", "4")).won, 0);
});

test("year rewards skill, and mixed play", async () => {
  const games = long ? 500 : 8;
  const strong = await balance("year", "strong", games);
  assert.ok(strong.commands_per_turn.median <= 6);
  assert.equal((await balance("year", "idle", games)).won, 0);
  for (const bot of ["economy", "army"])
    assert.ok((await balance("year", bot, games)).won < strong.won, bot);
  const weak = await balance("year", "weak", games);
  assert.ok(weak.won < strong.won);
  if (!long) return;
  assertWithin(strong.percent, 50, 85, "strong");
  assert.ok(weak.percent < 25);
  assert.deepEqual(Object.values(strong.never_used).flat(), []);
  assert.ok(strong.winning_turns.p75 - strong.winning_turns.p25 >= 4);
});

for (const seats of [2, 4, 8]) {
  test(`skirmish is fair between ${seats} teams`, async () => {
    const games = long ? 500 : 2;
    const report = await balance("skirmish", "strong", games, "--seats", `${seats}`);
    const [least, most] = seats === 2 ? [40, 60] : [0, 150 / seats];
    assert.ok(report.draws < games);
    for (const won of long ? report.won_by_place : [])
      assertWithin((100 * won) / games, least, most, "a place's share");
  });
}
