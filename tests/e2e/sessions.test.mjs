/** Logging in, and messages that are not what they should be. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { encode } from "@msgpack/msgpack";
import { hex, Identity, startServer } from "./harness/index.mjs";

test("hello has the server's lasting key, and a fresh nonce", async (t) => {
  const server = await startServer(t);
  const first = (await server.connect()).hello;
  await server.stop();
  await server.start();
  const second = (await server.connect()).hello;
  assert.deepEqual([first.protocol, first.key.length, first.nonce.length], [1, 32, 32]);
  assert.equal(hex(first.key), hex(second.key));
  assert.notEqual(hex(first.nonce), hex(second.nonce));
});

test("everything before auth is refused", async (t) => {
  const client = await (await startServer(t)).connect();
  for (const type of ["create", "join", "cmd", "submit", "list", "menu", "no-such-type"])
    await client.refused(type, {}, "not_authenticated");
});

test("a login holds for one key, one connection and one host", async (t) => {
  const server = await startServer(t);
  const [client, other] = [await server.connect(), await server.connect()];
  const ada = new Identity();
  const good = client.credentials("Ada", ada);
  await client.refused("auth", { ...good, key: new Identity().key }, "bad_signature");
  await client.refused("auth", other.credentials("Ada", ada), "bad_signature");
  await client.refused("auth", { ...good, host: "localhost" }, "bad_signature");
  await client.refused("auth", { ...good, sig: good.sig.subarray(1) }, "malformed", /"sig".* 64/);
  await client.refused("auth", { ...good, key: hex(ada.key) }, "malformed", /"key"/);
  await client.refused("list", {}, "not_authenticated");
  await client.ok("auth", good);
  await client.refused("auth", good, "already_done");
});

test("a login signed for another name says how to allow it", async (t) => {
  const server = await startServer(t);
  const logIn = async (host) => {
    const client = await server.connect();
    return client.request("auth", client.credentials("Ada", new Identity(), host));
  };
  const refusal = await logIn("bees.example:7537");
  assert.equal(refusal.code, "bad_host");
  assert.match(refusal.message, /--hosts bees\.example:7537/);
  await server.stop();
  await server.start({ args: ["--hosts", "bees.example:7537"] });
  assert.equal((await logIn("bees.example:7537")).t, "ok");
  assert.equal((await logIn(server.host)).code, "bad_host");
});

test("a key keeps the name that it came with", async (t) => {
  const server = await startServer(t);
  const client = await server.connect();
  const identity = new Identity();
  for (const name of ["", "x".repeat(25), "a\nb", "a\u202eb", "a\u200bb"])
    await client.refused("auth", client.credentials(name, identity), "bad_name");
  assert.equal((await server.login("🐝".repeat(24), identity)).name, "🐝".repeat(24));
  assert.equal((await server.login("Other", identity)).name, "🐝".repeat(24));
});

test("requests sent right behind auth are answered in their order", async (t) => {
  const client = await (await startServer(t)).connect();
  const replies = await Promise.all([
    client.request("auth", client.credentials("Ada", new Identity())),
    client.request("create", { scenario: "first-wave", kind: "casual", unknown_field: 1 }),
    client.request("dance"),
    client.request("list"),
  ]);
  assert.deepEqual(client.received.slice(1), replies);
  assert.equal(replies[2].code, "unknown_message");
  assert.equal(replies[3].matches[0].match, replies[1].match);
});

test("a malformed message names its fault, and play goes on", async (t) => {
  const server = await startServer(t);
  const [ada, bob] = await server.fill({ seats: 2 });
  const nested = (depth) => (depth ? [nested(depth - 1)] : 0);
  const good = encode({ t: "list", id: 1 });
  const cases = [
    [[], "malformed", /cut off/],
    [good.subarray(0, -1), "malformed", /cut off/],
    [[...good, 0], "malformed", /stray/],
    [[0xdd, 0x10, 0, 0, 0], "malformed", /cut off/],
    [[0xc1], "malformed", /not MessagePack/],
    [[0x81, 0xa1, 0xff, 1], "malformed", /UTF-8/],
    [[0x82, 0xa1, 0x74, 1, 0xa1, 0x74, 2], "malformed", /twice/],
    [encode([1]), "malformed", /"id"/],
    [encode({ t: "list" }), "malformed", /"id"/],
    [encode({ t: "list", id: 1.5 }), "malformed", /"id"/],
    [encode({ t: "list", id: 1, x: nested(16) }), "too_large", /16 deep/],
  ];
  for (const [bytes, code, sentence] of cases) {
    ada.socket.send(Buffer.from(bytes));
    const error = await ada.next("error");
    assert.deepEqual([error.re, error.code], [null, code]);
    assert.match(error.message, sentence);
  }
  await ada.refused(7, {}, "malformed", /"t"/);
  await ada.ok("list", { x: nested(15) });
  await ada.command({ do: "end_turn" });
  await bob.command({ do: "end_turn" });
  assert.equal(bob.view.game.turn, 2);
});

test("a field of any wrong type gets an answer", async (t) => {
  const server = await startServer(t);
  const [ada] = await server.fill({ seats: 2 });
  const { match } = ada;
  const cmd = { do: "end_turn" };
  const samples = {
    create: {
      scenario: "first-wave",
      kind: "set-seed",
      seed: "s",
      seats: 1,
      teams: [0],
      options: {},
    },
    join: { match },
    cmd: { seq: 1, turn: 1, cmd },
    preview: { cmd },
    menu: { piece: 1 },
    catalogue: { pack: Buffer.alloc(32) },
    submit: { match, sig: Buffer.alloc(64) },
    export: { what: "prefab", name: "glade", tile: [1, 1], radius: 1 },
  };
  const oddities = [
    true,
    -(2 ** 53),
    0.5,
    "\0",
    "%n".repeat(500),
    Buffer.alloc(3),
    [[]],
    { a: {} },
  ];
  for (const [type, fields] of Object.entries(samples)) {
    for (const key of Object.keys(fields)) {
      for (const odd of oddities) {
        const reply = await ada.request(type, { ...fields, [key]: odd });
        assert.equal(reply.t, "error", `${type}.${key} = ${JSON.stringify(odd)}`);
      }
    }
  }
  assert.equal((await ada.ok("list")).matches.length, 1);
});

test("a message may come in pieces, up to 64 KiB in all", async (t) => {
  const server = await startServer(t);
  const padded = (size) => {
    const overhead = encode({ t: "list", id: -1, pad: Buffer.alloc(300) }).length - 300;
    return encode({ t: "list", id: -1, pad: Buffer.alloc(size - overhead) });
  };
  const sendInPieces = (client, bytes) => {
    for (let at = 0; at < bytes.length; at += 5000)
      client.socket.send(bytes.subarray(at, at + 5000), { fin: false });
    client.socket.send(Buffer.alloc(0));
  };
  for (const send of [(client, bytes) => client.socket.send(bytes), sendInPieces]) {
    const client = await server.login();
    send(client, padded(65536));
    assert.equal((await client.next("ok")).re, -1);
    send(client, padded(65537));
    assert.deepEqual(await client.closed, {
      code: 1009,
      reason: "A message may be at most 64 KiB.",
    });
  }
});

test("a huge message or a text frame closes that connection alone", async (t) => {
  const server = await startServer(t);
  const [ada, bob, eve] = await server.fill({ seats: 3 });
  bob.socket.send(Buffer.alloc(4 << 20));
  eve.socket.send('{"t": "list", "id": 1}');
  assert.equal((await bob.closed).code, 1009);
  assert.equal((await eve.closed).code, 1003);
  await ada.command({ do: "end_turn" });
});
