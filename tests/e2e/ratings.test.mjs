/** Which matches are rated, and what they do to their players' ratings. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { startServer } from "./harness/index.mjs";

const RESIGN = { do: "resign" };
const DUEL = { scenario: "skirmish", kind: "casual" };

async function ratings(client, keys) {
  const answer = await client.ok("ratings", { scenario: "skirmish", keys });
  return answer.ratings.map(({ name, rating, deviation, games }) => [
    name,
    rating,
    deviation,
    games,
  ]);
}

test("a skirmish on a drawn seed moves both ratings, once", async (t) => {
  const server = await startServer(t);
  const [loser, winner] = await server.fill(DUEL);
  assert.ok(winner.roster.rated);
  await loser.refused("remove", { seat: 1 }, "not_allowed", /rated/);
  await loser.refused("hand_over", { seat: 1 }, "not_allowed", /rated/);
  await loser.command(RESIGN);
  await loser.ok("cmd", { seq: 1, cmd: RESIGN });
  await winner.submit();
  await server.kill();
  await server.start();
  const back = await server.login("", loser.identity);
  await back.join(loser.match);
  // Glicko-2 for one bout between two new players.
  const expected = [
    ["Player 1", 1662, 290, 1],
    ["Player 0", 1338, 290, 1],
  ];
  assert.deepEqual(await ratings(back), expected);
  const stranger = await server.login("Eve");
  const keys = [stranger, loser].map(({ identity }) => identity.key);
  assert.deepEqual(await ratings(back, keys), [expected[1]]);
  await back.refused("ratings", { scenario: "skirmish", keys: ["x"] }, "malformed", /keys/);
});

test("among three teams, the winners meet each rival and no ally", async (t) => {
  const server = await startServer(t);
  const players = await server.fill({ ...DUEL, seats: 4, teams: [0, 0, 1, 2] });
  for (const player of players.slice(2)) await player.command(RESIGN);
  const keys = players.map(({ identity }) => identity.key);
  const moves = (await ratings(players[0], keys)).map(([, rating]) => rating - 1500);
  // Each has had two bouts, against new players.
  assert.deepEqual(moves, [247, 247, -247, -247]);
});

test("a chosen seed, a bot or the host's wish leaves ratings alone", async (t) => {
  const server = await startServer(t);
  const [ada, bob] = [await server.login("Ada"), await server.login("Bob")];
  for (const fields of [{ seed: "known" }, { kind: "set-seed", seed: "known" }, { rated: false }]) {
    await bob.join(await ada.start({ ...DUEL, ...fields }));
    assert.equal(bob.roster.rated, false);
    await bob.command(RESIGN);
    await ada.ended();
  }
  await ada.gather((await ada.ok("create", { ...DUEL, lobby: true })).match);
  await ada.ok("bot", { seat: 1, bot: "weak" });
  await ada.ok("start");
  await ada.command(RESIGN);
  await ada.ended();
  assert.deepEqual(await ratings(ada), []);
  await ada.refused("create", { ...DUEL, seed: "known", rated: true }, "not_allowed", /drawn/);
});
