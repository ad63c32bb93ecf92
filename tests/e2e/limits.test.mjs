/** Rates, caps and deadlines: past each comes a refusal that names it, and others play on. */
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { assertRefusal, hex, Identity, RawSocket, startServer, UPGRADE } from "./harness/index.mjs";

const times = (count, make) => Promise.all(Array.from({ length: count }, make));

/** Sends `batch` requests at a time until one is refused. Gives it, and how many came before. */
async function untilRefused(batch, send) {
  for (let sent = 0; sent < 100 * batch; sent += batch) {
    const replies = await times(batch, send);
    const index = replies.findIndex(({ t }) => t === "error");
    if (index >= 0) return { refusal: replies[index], taken: sent + index };
  }
  assert.fail("Nothing was refused.");
}

test("one connection's messages are limited, and its neighbour's are not", async (t) => {
  const server = await startServer(t, { rateLimit: true });
  const [ada, bob] = [await server.login(), ...(await server.fill())];
  const { refusal, taken } = await untilRefused(500, () => ada.request("leave"));
  assert.equal(refusal.code, "rate_limited");
  assert.match(refusal.message, /2000 at once, and then 200 a second/);
  assert.ok(taken >= 1999);
  await bob.command({ do: "end_turn" });
});

test("an address's new matches are limited, over all its connections", async (t) => {
  const server = await startServer(t, { rateLimit: true });
  const create = async () =>
    (await server.login()).request("create", { scenario: "first-wave", kind: "casual" });
  const { refusal, taken } = await untilRefused(10, create);
  assert.match(refusal.message, /new matches and runs from one address is 100 at once/);
  assert.ok(taken >= 100);
  const uploads = await times(20, () => server.upload("x"));
  assertRefusal(
    uploads.find(({ status }) => status !== 400),
    429,
    "rate_limited",
  );
});

test("a key is limited over all its connections, and its neighbour is not", async (t) => {
  const server = await startServer(t, { rateLimit: true });
  const [ada, bob] = await server.fill({ seats: 2 });
  const create = async () =>
    (await server.login("Ada", ada.identity)).request("create", {
      scenario: "first-wave",
      kind: "casual",
    });
  const asks = [
    [10, create, /matches and runs from one key is 50 at once/],
    [
      10,
      () => ada.request("chat", { to: "all", text: "buzz" }),
      /chat.* from one key is 30 at once/,
    ],
    [
      600,
      () => ada.request("preview", { cmd: { do: "end_turn" } }),
      /previews from one key is 500/,
    ],
  ];
  for (const [batch, ask, sentence] of asks)
    assert.match((await untilRefused(batch, ask)).refusal.message, sentence);
  await bob.ok("chat", { to: "all", text: "hush" });
  await bob.ok("menu");
  await bob.start();
});

test("an address's new players are limited, and known ones still log in", async (t) => {
  const server = await startServer(t, { rateLimit: true });
  const ada = await server.login("Ada");
  const register = async () => {
    const [client, identity] = [await server.connect(), new Identity()];
    const name = hex(identity.key).slice(0, 12);
    const reply = await client.request("auth", client.credentials(name, identity));
    await client.close();
    return reply;
  };
  const { refusal, taken } = await untilRefused(10, register);
  assert.match(
    refusal.message,
    /new players from one address is 200 at once, and then 10 a minute/,
  );
  assert.ok(taken >= 190);
  assert.equal((await server.login("", ada.identity)).name, "Ada");
});

test("an address's look-ups are limited, but not its health checks or its play", async (t) => {
  const server = await startServer(t, { rateLimit: true });
  const [ada] = await server.fill();
  const ask = async () => (await RawSocket.open(server)).send("GET /nothing").response();
  let response;
  do response = (await times(50, ask)).find(({ status }) => status !== 404);
  while (!response);
  assertRefusal(response, 429, "rate_limited", /500 at once, and then 50 a second/);
  assert.match(response.head, /retry-after: 1/);
  assert.equal((await server.fetch("/healthz")).status, 200);
  await ada.command({ do: "end_turn" });
});

/** Opens sockets that stay open, until one is turned away. */
async function fillUp(server) {
  for (const open = []; open.length < 300; ) {
    const raw = await RawSocket.open(server);
    const response = await raw.send("GET /ws", UPGRADE).response();
    if (response.status !== 101) return { open, response };
    open.push(raw);
  }
  assert.fail("No connection was refused.");
}

test("an address's connections are limited", async (t) => {
  const server = await startServer(t, { rateLimit: true });
  const { open, response } = await fillUp(server);
  assertRefusal(response, 429, "rate_limited", /256 connections/);
  assert.equal(open.length, 256);
});

test("short of descriptors, the server turns newcomers away and keeps its players", async (t) => {
  const server = await startServer(t, { ulimit: "-n 100" });
  const [ada] = await server.fill();
  const { open, response } = await fillUp(server);
  assertRefusal(response, 503, "busy", /36 connections/);
  await ada.command({ do: "end_turn" });
  for (const raw of open) raw.socket.end();
  await Promise.all(open.map(({ closed }) => closed));
  await server.login();
});

test("an address's uploads may hold only so much memory", async (t) => {
  const server = await startServer(t, { rateLimit: true });
  const size = 8 << 20;
  const uploads = await times(5, () => RawSocket.open(server));
  for (const raw of uploads)
    raw.send("POST /api/runs", { "content-length": size }).socket.write(Buffer.alloc(size - 1));
  assertRefusal(await Promise.any(uploads.map((raw) => raw.response())), 503, "busy", /32 MiB/);
  for (const raw of uploads) raw.socket.destroy();
});

test("a player who stops reading is dropped, and the other plays on", async (t) => {
  const server = await startServer(t);
  const [ada, bob] = await server.fill({ seats: 2 });
  bob.socket.pause();
  const asked = Promise.allSettled(Array.from({ length: 1500 }, () => bob.request("catalogue")));
  await ada.next("roster", ({ seats }) => seats[1]?.online === false);
  await ada.command({ do: "end_turn" });
  bob.socket.terminate();
  await asked;
});

test("those who do not finish their headers or log in are closed, and an idle player is not", async (t) => {
  const server = await startServer(t);
  const [ada] = await server.fill();
  ada.socket.on("ping", () => assert.fail("One who has just spoken is not pinged."));
  const pinged = once((await server.login()).socket, "ping");
  const [silent, slow] = await times(2, () => RawSocket.open(server));
  slow.socket.write("GET / HTTP/1.1\r\n");
  const drip = setInterval(() => slow.socket.write("x-more: 1\r\n"), 500);
  t.after(() => clearInterval(drip));
  const stranger = await server.connect();
  assert.deepEqual(await stranger.closed, { code: 1008, reason: "Send auth within 10 seconds." });
  await Promise.all([silent.closed, slow.closed]);
  assert.ok((await pinged)[0].length > 0, "The server would not hear an empty pong.");
  await ada.command({ do: "end_turn" });
});

const skip = !process.env.SKEP_TEST_LONG && "only with --long";

test("a player who answers no ping is closed, and one who does is not", { skip }, async (t) => {
  const server = await startServer(t);
  const [ada] = await server.fill();
  const deaf = await server.connect({ autoPong: false });
  await deaf.auth("Deaf", new Identity());
  await deaf.closed;
  await ada.command({ do: "end_turn" });
});
