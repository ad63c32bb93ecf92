/** Splits, best segments, restarts, and the file for LiveSplit. */
import assert from "node:assert/strict";
import { test } from "node:test";
import LiveSplit from "livesplit-core";
import { hex, playRun, simulateWin, startServer } from "./harness/index.mjs";

const MINUTE_MS = 60_000;

async function openLss(server, query) {
  const { status, bytes } = await server.fetch(
    `/api/splits/first-wave/set-seed?${new URLSearchParams({ ...query, format: "lss" })}`,
  );
  const parsed = LiveSplit.Run.parseArray(new Int8Array(bytes), "", false);
  assert.ok(status === 200 && parsed.parsedSuccessfully(), String(bytes));
  const run = parsed.unwrap();
  const ms = (time) => time.realTime() && Math.round(time.realTime().totalSeconds() * 1000);
  const segments = Array.from({ length: run.len() }, (_, index) => {
    const segment = run.segment(index);
    return [segment.name(), ms(segment.personalBestSplitTime()), ms(segment.bestSegmentTime())];
  });
  const variables = {};
  const iterator = run.metadata().variables();
  for (let one = iterator.next(); one; one = iterator.next()) variables[one.name()] = one.value();
  return {
    game: run.gameName(),
    category: run.categoryName(),
    attempts: run.attemptCount(),
    segments,
    variables,
  };
}

test("LiveSplit reads the best run's splits, and the best segments of any attempt", async (t) => {
  let now = Date.parse("2031-03-04T12:00Z");
  const server = await startServer(t, { clock: now });
  const run = await simulateWin({ seed: `<a b="c">&é` });
  const [ada] = await server.fillFor(run);
  const query = { seed: run.body.seed, key: hex(ada.identity.key) };
  const training = () => server.get("/api/splits/first-wave/set-seed", query);
  const { objectives, name } = await training();
  const nameOf = (objective) => objectives.find(({ id }) => id === objective).name;
  assert.deepEqual(
    (await openLss(server, query)).segments,
    objectives.map((one) => [one.name, null, null]),
  );

  /** Plays with that long for each turn, until that many objectives are met. */
  const attempt = async (turnMs, count) => {
    for (const [, cmd] of run.body.commands) {
      now += cmd.do === "end_turn" ? turnMs : 0;
      if (cmd.do === "end_turn") server.setClock(now);
      await ada.command(cmd);
      if (ada.view.rows("objective").filter(({ turn }) => turn).length >= count) break;
    }
    return (await ada.ok("splits")).splits;
  };
  // Over a day in all, which LiveSplit writes in a form of its own.
  const slowMs = 150 * MINUTE_MS;
  const whole = await attempt(slowMs, objectives.length);
  for (const { turn, time_ms } of whole) assert.equal(Math.round(time_ms / slowMs), turn);
  assert.equal(whole.at(-1).time_ms, (await ada.ended()).time_ms);
  const { run: best } = await ada.submit();
  await ada.join((await ada.ok("restart")).match);
  const [quick] = await attempt(MINUTE_MS, 1);
  await ada.join((await ada.ok("restart")).match);

  const kept = await training();
  assert.deepEqual([kept.run, kept.splits, kept.attempts], [best, whole, 3]);
  assert.ok(quick.time_ms < whole[0].time_ms);
  const golds = whole.map(({ time_ms }, index) =>
    index ? time_ms - whole[index - 1].time_ms : quick.time_ms,
  );
  assert.deepEqual(await openLss(server, query), {
    game: "Skep",
    category: `${name} (set-seed)`,
    attempts: 3,
    segments: whole.map(({ objective, time_ms }, index) => [
      nameOf(objective),
      time_ms,
      golds[index],
    ]),
    variables: { seed: run.body.seed, seats: "1" },
  });
});

test("an uploaded best has turns and no times, and any seed leaves the file readable", async (t) => {
  const server = await startServer(t);
  const run = await simulateWin({ seed: "odd\uffff]]>" });
  await server.upload(run.bytes);
  const query = { seed: run.body.seed, key: hex(run.identity.key) };
  const { splits } = await server.get("/api/splits/first-wave/set-seed", query);
  assert.deepEqual([splits.at(-1).turn, splits.at(-1).time_ms], [run.body.result.turns, null]);
  const { segments, variables } = await openLss(server, query);
  assert.deepEqual(
    segments.map(([, ...times]) => times),
    splits.map(() => [null, null]),
  );
  assert.equal(variables.seed, run.body.seed.replace("\uffff", "\ufffd"));
});

test("the best splits are the quickest of equal wins, though they are one run", async (t) => {
  const server = await startServer(t, { clock: "2031-03-04T12:00Z" });
  const run = await simulateWin();
  await server.upload(run.bytes);
  const ada = await server.login("Ada", run.identity);
  const query = { seed: run.body.seed, key: hex(run.identity.key) };
  const [times, bests] = [[], []];
  for (const end of ["14:00", "15:00", "18:00"]) {
    await ada.start({ kind: "set-seed", seed: run.body.seed });
    server.setClock(`2031-03-04T${end}Z`);
    await playRun([ada], run);
    times.push((await ada.ended()).time_ms);
    bests.push((await server.get("/api/splits/first-wave/set-seed", query)).splits.at(-1).time_ms);
  }
  assert.deepEqual(bests, [times[0], times[1], times[1]]);
});

test("a restart replaces the attempt, takes its spectators along, and leaves a win to be signed", async (t) => {
  const server = await startServer(t);
  const run = await simulateWin();
  const [ada] = await server.fillFor(run);
  const [old, fresh] = [ada.match, structuredClone(ada.view.state)];
  const eve = await server.login();
  await eve.watch(old);
  await eve.refused("restart", {}, "not_seated");
  await playRun([ada], run, 0, 8);
  const { match } = await ada.ok("restart");
  assert.equal((await eve.next("removed")).next, match);
  await ada.refused("cmd", { seq: 9, cmd: { do: "end_turn" } }, "not_joined");
  await ada.refused("join", { match: old }, "no_such_match");
  await eve.refused("join", { match }, "match_full");
  await ada.join(match);
  assert.deepEqual([ada.seq, ada.view.state], [0, fresh]);

  await playRun([ada], run);
  const { digest } = await ada.ended();
  await ada.ok("restart");
  assert.equal((await ada.ok("list")).matches.length, 2);
  const sig = ada.identity.sign("skep-run-1", digest);
  assert.equal((await ada.ok("submit", { match, sig })).rank, 1);

  const [one] = await server.fill({ seats: 2 });
  await one.refused("restart", {}, "not_allowed", /one player/);
});

test("restarts at a human pace meet no rate limit", async (t) => {
  const server = await startServer(t, { rateLimit: true });
  const [ada] = await server.fill({ kind: "blind" });
  // More than a burst of `create` allows, and then three a second, for longer than is left of it.
  for (let count = 0; count < 70; count++) {
    if (count >= 55) await new Promise((resolve) => setTimeout(resolve, 333));
    await ada.join((await ada.ok("restart")).match);
  }
  assert.equal((await ada.ok("list")).matches.length, 1);
});

test("a restart that replaces nothing counts as a new match", async (t) => {
  const server = await startServer(t, { rateLimit: true });
  const run = await simulateWin();
  const [ada] = await server.fillFor(run);
  await playRun([ada], run);
  let reply;
  for (let count = 0; count < 58 && !reply?.code; count++) {
    await ada.join(ada.match);
    reply = await ada.request("restart");
  }
  assert.match(reply.message, /limit on new matches/);
});
