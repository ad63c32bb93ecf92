/** A hundred matches on three nodes behind HAProxy, played through each way that a part can fail. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { decode } from "@msgpack/msgpack";
import { eventually, startCluster } from "./harness/cluster.mjs";
import { Client, hex, simulate } from "./harness/index.mjs";
import { seatRoamers } from "./harness/roamer.mjs";

const MATCHES = 100;
/** Each match's commands are dealt into this many stretches, one for each fault and one to end. */
const STRETCHES = 8;

async function startGame(cluster, run) {
  const { scenario, seed, seats } = run.body;
  const fields = { scenario, kind: "casual", seed, seats: seats.length };
  return { run, played: 0, ...(await seatRoamers(cluster, fields)) };
}

/** Plays the next stretch of every game, and begins `fault` in the thick of it. */
async function playThrough(games, stretch, fault) {
  let begin;
  const begun = new Promise((resolve) => {
    begin = resolve;
  });
  let acknowledged = 0;
  const play = async (game) => {
    const { commands } = game.run.body;
    const end = Math.ceil((commands.length * stretch) / STRETCHES);
    for (; game.played < end; game.played++) {
      // However quick its node is, each game has a command left for the fault to meet.
      if (game.played === end - 1) await begun;
      const [seat, cmd] = commands[game.played];
      await game.players[seat].command(cmd);
      if (++acknowledged === games.length) begin(fault.begin());
    }
  };
  const played = Promise.all(games.map(play));
  await Promise.all([played, begun.then(() => fault.during?.())]);
}

/** The store has exactly the commands that were acknowledged: none is missing, and none is extra. */
function assertJournals(cluster, games) {
  const counts = cluster.query(
    "SELECT match_id || ' ' || count(*) FROM journal GROUP BY match_id ORDER BY match_id",
  );
  assert.deepEqual(
    counts.split("\n"),
    games.map(({ match, played }) => `${match} ${played}`).sort(),
  );
}

const total = (games, code) =>
  games.flatMap(({ players }) => players).reduce((sum, one) => sum + (one.refusals[code] ?? 0), 0);

test("no acknowledged command is lost or applied twice, whatever fails", async (t) => {
  const cluster = await startCluster(t);
  const { nodes, postgres } = cluster;
  const runs = await Promise.all(
    [1, 1, 1, 2].map((seats, i) => simulate({ seed: `n${i}`, seats })),
  );
  for (const { body } of runs) assert.ok(body.commands.length >= 3 * STRETCHES);
  const games = await Promise.all(
    Array.from({ length: MATCHES }, (_, i) => startGame(cluster, runs[i % runs.length])),
  );
  t.after(() => {
    for (const player of games.flatMap(({ players }) => players)) player.close();
  });
  let stretch = 0;
  const survive = async (fault) => {
    await playThrough(games, ++stretch, fault);
    assertJournals(cluster, games);
  };
  const busiest = () =>
    nodes
      .map((node) => ({ node, matches: cluster.matchesOf(node) }))
      .sort((a, b) => b.matches.length - a.matches.length)[0];

  await t.test("kill -9 of a node", async () => {
    const { node, matches } = busiest();
    assert.ok(matches.length >= MATCHES / 4);
    await survive({ begin: () => node.kill() });
    assert.ok(!cluster.isListed(node));
    assert.ok(total(games, "moved") > 0);
    await node.start();
  });

  await t.test("SIGSTOP of a node past its lease, and SIGCONT", async () => {
    const { node, matches } = busiest();
    const game = games.find(
      ({ match, players }) => matches.includes(match) && players.length === 1,
    );
    const [player] = game.players;
    // This connection never leaves, and the node wakes to find a resignation waiting on it.
    const loyal = await Client.connect(node.host);
    await loyal.auth("", player.identity);
    const freeze = () => process.kill(node.pid, "SIGSTOP");
    let late;
    try {
      await survive({ begin: freeze });
      assert.ok(!cluster.isListed(node));
      late = Promise.allSettled([
        loyal.request("join", { match: game.match }),
        loyal.request("cmd", { seq: player.seq + 1, cmd: { do: "resign" } }),
      ]);
    } finally {
      process.kill(node.pid, "SIGCONT");
    }
    assert.notEqual((await late)[1].value?.t, "ok");
    assert.equal((await loyal.closed).code, 1012);
    await eventually(() => cluster.isListed(node));
    assert.ok((await node.metrics()).lease_lapses_total >= 1);
    assertJournals(cluster, games);
  });

  for (const ending of ["stop", "crash"]) {
    await t.test(`a ${ending} and a new start of PostgreSQL`, async () => {
      const before = total(games, "store_failed");
      const during = async () => {
        await eventually(() => total(games, "store_failed") > before);
        await postgres.start();
      };
      await survive({ begin: () => postgres[ending](), during });
    });
  }

  await t.test("a rolling restart of all nodes", async () => {
    for (const node of nodes) {
      await survive({ begin: () => node.stop() });
      assert.match(node.log, /handed over/);
      assert.ok(!cluster.isListed(node));
      await node.start();
    }
  });

  await t.test("each match ends with the hash of its journal's replay", async () => {
    await survive({ begin() {} });
    assert.equal(stretch, STRETCHES);
    const journals = cluster
      .query(
        `SELECT match_id || ' ' || string_agg(seat || ':' || encode(command, 'hex'), ' ' ORDER BY number)
         FROM journal GROUP BY match_id`,
      )
      .split("\n")
      .map((line) => line.split(" "));
    for (const { match, run, players } of games) {
      const [, ...entries] = journals.find(([id]) => id === match);
      const journal = entries
        .map((entry) => entry.split(":"))
        .map(([seat, bytes]) => [Number(seat), decode(Buffer.from(bytes, "hex"))]);
      // `skepd sim` made the run by playing these very commands, with no server.
      assert.deepEqual(journal, run.body.commands);
      assert.equal(hex(decode((await players[0].ended()).body).hash), hex(run.body.hash));
    }
  });
  const commands = games.reduce((sum, { played }) => sum + played, 0);
  const refusals = ["moved", "store_failed", "store_unsure"].map((c) => `${total(games, c)} ${c}`);
  t.diagnostic(`${commands} commands, ${refusals.join(", ")}`);
});
