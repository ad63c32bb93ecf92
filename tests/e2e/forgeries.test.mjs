/** Runs that are not what they claim. Each is refused for its own reason, and changes no board. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { decode, encode } from "@msgpack/msgpack";
import {
  assertRefusal,
  byAnother,
  disguised,
  editedPack,
  hash,
  hex,
  Identity,
  playRun,
  readRun,
  signRun,
  simulate,
  simulateWin,
  startServer,
  verify,
} from "./harness/index.mjs";

async function allBoards(server, seed) {
  const queries = ["set-seed", "blind", "daily"].flatMap((kind) =>
    [1, 2].flatMap((seats) => [seed, "another seed"].map((one) => ({ kind, seats, seed: one }))),
  );
  return Promise.all(queries.map((query) => server.board("first-wave", query)));
}

/** Each is [name, bytes, code, sentence], and `true` if only a server can know that it is false. */
async function forgeries(server, run, honest) {
  const { result, commands, seed } = run.body;
  const me = run.identity;
  const signed = (changes, pack) => signRun(run, changes, [me], pack).bytes;
  const resealed = (changes) => encode({ ...run.file, ...changes });
  const signedWith = (sig) => resealed({ signatures: [{ key: me.key, sig }] });
  const idle = await simulate({ seed, bot: "idle" });
  const edited = await simulate({ seed, pack: editedPack(), identity: me });
  const pair = await simulate({ seed, seats: 2, identity: me });
  const mate = { key: pair.body.seats[1].key, sig: me.sign("skep-run-1", hash(pair.file.body)) };
  const { hello, host } = await server.connect();
  const receiptBody = encode({ run: hash(run.file.body), received: 1 });
  const real = readRun((await server.fetch(`/api/runs/${honest.id}`)).bytes).file;
  const backdated = {
    ...real.receipt,
    body: encode({ ...decode(real.receipt.body), received: 1 }),
  };
  const build = commands.findIndex(([, cmd]) => cmd.do === "build");
  const without = (index) => commands.filter((_, at) => at !== index);
  const first = (entry) => signed({ commands: [entry, ...commands] });
  const seat = (key) => ({ key, team: 0 });
  return [
    [
      "a higher score",
      signed({ result: { ...result, score: result.score + 1 } }),
      "bad_run",
      /claims the result/,
    ],
    [
      "fewer turns",
      signed({ result: { ...result, turns: result.turns - 1 } }),
      "bad_run",
      /claims the result/,
    ],
    ["a loss called a win", signed({ commands: idle.body.commands }), "bad_run", /lead to lost/],
    ["another final hash", signed({ hash: hash("other") }), "bad_run", /hash is not/],
    ["another seed", signed({ seed: "another seed" }), "bad_run", /Command \d+, in turn \d+/],
    ["another scenario", signed({ scenario: "breakout" }), "bad_run", /in turn 1, is refused/],
    ["an option that does not exist", signed({ options: { gold: "endless" } }), "bad_run", /gold/],
    [
      "the last command dropped",
      signed({ commands: commands.slice(0, -1) }),
      "bad_run",
      /before the game ends/,
    ],
    [
      "an early command dropped",
      signed({ commands: without(build) }),
      "bad_run",
      /Command \d+, in turn|claims the result/,
    ],
    [
      "a command after the end",
      signed({ commands: [...commands, commands.at(-1)] }),
      "bad_run",
      RegExp(`Command ${commands.length + 1},.*game is over`),
    ],
    ["a command that does not exist", first([0, { do: "win" }]), "bad_run", /Command 1\b/],
    ["a sandbox's command", first([0, { do: "raise", tile: [17, 17] }]), "bad_run", /Command 1\b/],
    [
      "a player's command from the host",
      first([-1, { do: "end_turn" }]),
      "bad_run",
      /Seat -1 cannot/,
    ],
    [
      "the host's command from a player",
      first([0, { do: "time_out", seat: 0 }]),
      "bad_run",
      /Only the server/,
    ],
    [
      "a command from a seat that is not there",
      first([1, { do: "end_turn" }]),
      "malformed",
      /Command 1 is not/,
    ],
    [
      "an edited pack under the real one's hash",
      signed({}, edited.file.pack),
      "bad_run",
      /pack is not the one/,
    ],
    ["an edited pack under its own hash", edited.bytes, "unknown_pack", /installed/, true],
    [
      "a signature by a key with no seat",
      signRun(run, {}, [new Identity()]).bytes,
      "bad_signature",
      /no seat/,
    ],
    [
      "another's signature under one's own key",
      signedWith(honest.file.signatures[0].sig),
      "bad_signature",
      /does not match/,
    ],
    [
      "another's name on one's own run",
      encode({
        ...signRun(run, { seats: [seat(honest.identity.key)] }, []).file,
        signatures: honest.file.signatures,
      }),
      "bad_signature",
      /does not match/,
    ],
    [
      "a login's signature",
      signedWith(me.sign("skep-auth-1", hello.nonce, host)),
      "bad_signature",
      /does not match/,
    ],
    [
      "a login's signature with the run's id as its nonce",
      signedWith(me.sign("skep-auth-1", hash(run.file.body))),
      "bad_signature",
      /does not match/,
    ],
    [
      "a body changed after it was signed",
      resealed({ body: encode({ ...run.body, note: 1 }) }),
      "bad_signature",
      /does not match/,
    ],
    ["no signature", resealed({ signatures: [] }), "bad_signature", /no signature/],
    [
      "one signature twice",
      resealed({ signatures: [...run.file.signatures, ...run.file.signatures] }),
      "bad_signature",
      /twice/,
    ],
    [
      "a teammate who never signed",
      encode({ ...pair.file, signatures: [...pair.file.signatures, mate] }),
      "bad_signature",
      RegExp(`${hex(mate.key).slice(0, 12)} does not match`),
    ],
    [
      "one key in two seats",
      signRun(pair, { seats: [seat(me.key), seat(me.key)] }, [me]).bytes,
      "malformed",
      /two of the run's seats/,
    ],
    [
      "two players' game as a solo run",
      signRun(pair, { seats: [seat(me.key)] }, [me]).bytes,
      "malformed",
      /one of the run's seats/,
    ],
    [
      "a receipt forged in the server's name",
      resealed({
        receipt: { body: receiptBody, key: hello.key, sig: me.sign("skep-receipt-1", receiptBody) },
      }),
      "bad_signature",
      /receipt's signature/,
    ],
    ["another run's receipt", resealed({ receipt: real.receipt }), "bad_signature", /another run/],
    [
      "a backdated receipt",
      encode({ ...real, receipt: backdated }),
      "bad_signature",
      /receipt's signature/,
    ],
    ["an upload called blind", signed({ kind: "blind" }), "bad_kind", /this one is blind/, true],
    ["an upload called daily", signed({ kind: "daily" }), "bad_kind", /this one is daily/, true],
    ["another key's commands", byAnother(honest).bytes, "repeated_run", RegExp(honest.id), true],
    ["a format from the future", resealed({ format: 2 }), "unsupported", /format 2/],
    ["a file cut short", run.bytes.subarray(0, -1), "malformed", /cut off/],
    ["a file cut very short", run.bytes.subarray(0, 500), "malformed", /cut off/],
    [
      "a file with more after it",
      Buffer.concat([run.bytes, Buffer.from("\n")]),
      "malformed",
      /stray/,
    ],
    ["a web page", Buffer.from("<html></html>"), "malformed", /not a run file/],
  ];
}

const STATUSES = { bad_run: 422, bad_signature: 422, unknown_pack: 422, repeated_run: 409 };

test("each forgery is refused for its own reason, and changes no board", async (t) => {
  const server = await startServer(t, { clock: "2031-03-04T12:00Z" });
  const honest = await simulateWin();
  const run = disguised(honest, 1);
  assert.equal((await server.upload(honest.bytes)).status, 201);
  const before = await allBoards(server, run.body.seed);
  const table = await forgeries(server, run, honest);
  assert.ok(table.length >= 25);
  for (const [name, bytes, code, sentence, needsServer] of table) {
    await t.test(name, async () => {
      assertRefusal(await server.upload(bytes), STATUSES[code] ?? 400, code, sentence);
      assert.deepEqual(await allBoards(server, run.body.seed), before);
      const { status, json } = await verify(bytes);
      assert.deepEqual([status, json.code], needsServer ? [0, undefined] : [1, code]);
      if (!needsServer) assert.match(json.reason, sentence);
    });
  }
  assertRefusal(await server.fetch(`/api/runs/${run.id}`), 404, "not_found");
  // What they were all made from is a disguised copy. It is legal, and loses the tie.
  assert.deepEqual((await server.upload(run.bytes)).json.rank, 2);
});

test("verify names the first command that fails", async () => {
  const run = await simulateWin();
  const commands = [...run.body.commands];
  const at = commands.findIndex(([, cmd]) => cmd.do === "end_turn") + 1;
  commands.splice(at, 0, [0, { do: "halt", piece: 9999 }], [0, { do: "win" }]);
  const { json } = await verify(signRun(run, { commands }, [run.identity]).bytes);
  assert.deepEqual([json.valid, json.command, json.turn], [false, at + 1, 2]);
  assert.equal(json.reason, `Command ${at + 1}, in turn 2, is refused. You have no such piece.`);
});

test("with a server's key, verify takes only that server's receipt", async (t) => {
  const server = await startServer(t);
  const run = await simulateWin();
  const [ada] = await server.fillFor(run);
  await playRun([ada], run);
  const { bytes } = await server.fetch(`/api/runs/${(await ada.submit()).run}`);
  const { key } = await server.get("/api/server");
  await server.stop();
  assert.equal(key, hex(ada.hello.key));
  const good = await verify(bytes, "--server-key", key.toUpperCase());
  assert.deepEqual([good.status, good.json.receipt.trusted], [0, true]);

  // A blind run of one millisecond, with a receipt that is sound but is the forger's own.
  const blind = signRun(run, { kind: "blind" }, [run.identity]);
  const body = encode({ run: hash(blind.file.body), received: 3, started: 1, ended: 2 });
  const receipt = { body, key: run.identity.key, sig: run.identity.sign("skep-receipt-1", body) };
  const forged = encode({ ...blind.file, receipt });
  assert.equal((await verify(forged)).json.receipt.trusted, false);
  for (const [file, sentence] of [
    [forged, /not by that server/],
    [run.bytes, /no receipt/],
  ]) {
    const { status, json } = await verify(file, "--server-key", key);
    assert.deepEqual([status, json.code], [1, "bad_signature"]);
    assert.match(json.reason, sentence);
  }
  assert.equal((await verify(bytes, "--server-key", "beef")).status, 2);
});
