/** Replays, taking one over, and ghosts. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { decode } from "@msgpack/msgpack";
import {
  byAnother,
  editedPack,
  hex,
  playRun,
  signRun,
  simulate,
  simulateWin,
  startServer,
} from "./harness/index.mjs";

/** Plays a run here, and gives each seat's view before each command and after the last. */
async function host(server, run) {
  const players = await server.fillFor(run);
  const views = [];
  const look = async () => {
    for (const player of players) await player.settle();
    views.push(players.map(({ view }) => structuredClone(view.state)));
  };
  await look();
  for (const [seat, cmd] of run.body.commands) {
    await players[seat].command(cmd);
    await look();
  }
  return { players, views, id: (await players[0].submit()).run };
}

test("a replay gives the views that were played, by steps and by seeking either way", async (t) => {
  const server = await startServer(t);
  const run = await simulateWin();
  const { players, views, id } = await host(server, run);
  const eve = await server.login();
  await eve.refused("step", {}, "no_replay");
  const opened = await eve.ok("replay", { run: id });
  const { commands, result, seed } = run.body;
  assert.deepEqual(
    [opened.steps, opened.result, opened.seed, opened.may_rank],
    [commands.length, result, seed, false],
  );
  await eve.refused("step", {}, "not_started");
  await eve.ok("seek");
  let time = 0;
  for (const [index, [seat, cmd]] of commands.entries()) {
    const at = await eve.ok("step");
    assert.deepEqual([at.step, at.seat, at.cmd], [index + 1, seat, cmd]);
    assert.deepEqual(eve.view.state, views[index + 1][0]);
    assert.ok(at.time_ms >= time);
    time = at.time_ms;
  }
  assert.equal(time, players[0].over.time_ms);
  await eve.refused("step", {}, "game_over");
  for (let step = commands.length; step >= 0; step--) {
    await eve.ok("seek", { step });
    assert.deepEqual(eve.view.state, views[step][0]);
  }
  const ends = commands.flatMap(([, cmd], index) => (cmd.do === "end_turn" ? index + 1 : []));
  for (const turn of [result.turns, 2, 10, 9]) {
    assert.equal((await eve.ok("seek", { turn })).step, ends[turn - 2]);
    assert.equal(eve.view.game.turn, turn);
  }
  await eve.refused("seek", { turn: result.turns + 1 }, "malformed", /1 to/);
  await eve.ok("leave");
  await eve.refused("seek", {}, "no_replay");
});

test("a contest is shown as any one team saw it, and a fork of it is casual, against bots", async (t) => {
  const server = await startServer(t);
  const run = await simulate({ scenario: "skirmish", bot: "strong,idle" });
  const { players, views, id } = await host(server, run);
  const [ada] = players;
  await ada.ok("replay", { run: id });
  for (const team of [1, 0, 1]) {
    await ada.ok("seek", { step: 20, team });
    await ada.ok("step");
    assert.deepEqual(ada.view.state, views[21][team]);
  }
  await ada.refused("seek", { team: 2 }, "malformed");
  await ada.ok("seek", { turn: 4 });
  const { seat, kind } = await ada.join((await ada.ok("fork")).match);
  assert.deepEqual(
    [seat, kind, ada.roster.seats[0].bot, ada.roster.rated],
    [1, "casual", "fair", false],
  );
  await ada.until("clock", ({ awaited, match }) => match === ada.match && awaited.includes(1));
  await ada.command({ do: "end_turn" });
});

test("a file is shown once it verifies, and is not stored by that", async (t) => {
  const server = await startServer(t);
  const run = await simulateWin();
  const eve = await server.login();
  await eve.refused("replay", {}, "malformed", /upload/);
  await eve.refused("replay", { run: run.id }, "not_found");
  const cases = [
    [signRun(run, { seed: "other" }, [run.identity]).bytes, "bad_run"],
    [(await simulate({ pack: editedPack() })).bytes, "unknown_pack"],
    [Buffer.from("hello"), "malformed"],
  ];
  for (const [bytes, code] of cases) {
    await eve.upload(bytes);
    await eve.refused("replay", {}, code);
  }
  await eve.upload(run.bytes);
  assert.equal((await eve.ok("replay")).run, run.id);
  assert.equal((await eve.ok("seek", { step: 3 })).time_ms, undefined);
  assert.equal((await server.fetch(`/api/runs/${run.id}`)).status, 404);
});

test("a fork ranks only for the player of a solo set-seed run, and is not timed", async (t) => {
  const server = await startServer(t);
  const run = await simulateWin();
  await server.upload(run.bytes);
  const [ada, eve] = [await server.login("Ada", run.identity), await server.login("Eve")];
  const finish = async (player) => {
    await player.ok("replay", { run: run.id });
    const { step } = await player.ok("seek", { turn: 5 });
    const shown = structuredClone(player.view.state);
    await player.join((await player.ok("fork")).match);
    await player.command({ do: "end_turn" });
    // Its restart goes back to where it was taken over.
    const { inherited } = await player.join((await player.ok("restart")).match);
    assert.deepEqual([inherited, player.seq, player.view.state], [step, 0, shown]);
    await playRun([player], run, step);
    const { body, time_ms } = await player.ended();
    assert.equal(time_ms, null);
    return [decode(body).kind, (await player.submit()).rank];
  };
  assert.deepEqual(await finish(eve), ["casual", null]);
  assert.deepEqual(await finish(ada), ["set-seed", 1]);

  await eve.upload(byAnother(run, {}, eve.identity).bytes);
  assert.equal((await eve.ok("replay")).may_rank, false);
  const pair = await simulateWin({ seats: 2, identity: run.identity });
  await server.upload(pair.bytes);
  assert.equal((await ada.ok("replay", { run: pair.id })).may_rank, false);
  await ada.start({ kind: "blind" });
  await server.win(ada);
  const { steps, may_rank } = await ada.ok("replay", { run: (await ada.submit()).run });
  assert.equal(may_rank, false);
  await ada.ok("seek", { step: steps });
  await ada.refused("fork", {}, "game_over");
});

test("a very long run is taken over only within its first 5,000 commands", async (t) => {
  const server = await startServer(t);
  const [ada] = await server.fill();
  const rally = { do: "rally", tile: ada.view.rows("seat")[0].home };
  for (let sent = 0; sent < 5001; sent += 500)
    await Promise.all(Array.from({ length: 500 }, () => ada.command(rally)));
  await ada.command({ do: "resign" });
  await ada.ok("replay", { run: (await ada.submit()).run });
  await ada.ok("seek", { step: 5001 });
  await ada.refused("fork", {}, "too_large", /5000/);
  await ada.ok("seek", { step: 5000 });
  assert.equal((await ada.join((await ada.ok("fork")).match)).inherited, 5000);
});

test("a ghost has its own pieces and score at the start of each turn, and no foe's", async (t) => {
  const server = await startServer(t);
  const run = await simulateWin();
  const { run: id } = (await server.upload(run.bytes)).json;
  const [ada] = await server.fillFor(run);
  const { frames, splits, result, seed } = await ada.ok("ghost", { run: id });
  assert.deepEqual(
    [result, seed, frames.length],
    [run.body.result, run.body.seed, result.turns + 1],
  );
  const frame = () => ({
    score: ada.view.rows("team")[0].score,
    pieces: ada.view
      .rows("piece")
      .filter(({ team }) => team === 0)
      .map(({ id, kind, at, facing }) => [id, kind, ...at, facing]),
  });
  const seen = [frame()];
  for (const [, cmd] of run.body.commands) {
    await ada.command(cmd);
    if (cmd.do === "end_turn") seen.push(frame());
  }
  assert.deepEqual(frames, seen);
  assert.equal(splits.at(-1).turn, result.turns);
  await ada.refused("ghost", { run: id, seat: 1 }, "bad_seats");
  await ada.refused("ghost", { run: hex(Buffer.alloc(32)) }, "not_found");
});

test("the replay that has lain longest is closed for a new one", async (t) => {
  const server = await startServer(t);
  const { run } = (await server.upload((await simulate({ bot: "idle" })).bytes)).json;
  const viewers = [];
  for (let count = 0; count <= 128; count++) {
    viewers.push(await server.login());
    await viewers.at(-1).ok("replay", { run });
    if (count === 100) await viewers[0].ok("seek");
  }
  await viewers[1].refused("seek", {}, "no_replay");
  for (const viewer of [viewers[0], viewers[2]]) await viewer.ok("seek");
});
