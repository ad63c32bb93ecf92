/** Many kinds of abuse at once, all bounded and on loopback, while a match goes on. */
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  byAnother,
  MONITORED,
  playRun,
  RawSocket,
  simulate,
  simulateWin,
  startServer,
  UPGRADE,
} from "./harness/index.mjs";

const times = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));
const noise = (seed, size) =>
  createHash("shake256", { outputLength: size }).update(`${seed}`).digest();
const peakMib = (server) =>
  /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))[1] >> 10;

/** A third say nothing, a third never finish their headers, and a third their body. */
async function loiter(server, number, siege) {
  while (!siege.isOver) {
    const raw = await RawSocket.open(server);
    siege.sockets.add(raw.socket);
    if (number % 3 === 1) raw.socket.write("GET / HTTP/1.1\r\nx-more: ");
    if (number % 3 === 2) raw.send("POST /api/runs", { "content-length": 8 << 20 });
    const drip = setInterval(() => number % 3 && raw.socket.write("x"), 500);
    if (siege.isOver) raw.socket.destroy();
    await raw.closed;
    clearInterval(drip);
    siege.sockets.delete(raw.socket);
  }
}

/** As a request, as WebSocket frames, and as messages in good frames. */
async function flood(server, number, siege) {
  for (; !siege.isOver; siege.floods++) {
    const garbage = noise(`${number} ${siege.floods}`, 60_000);
    if (number % 3 === 0) {
      const client = await server.connect();
      for (let i = 0; i < 100; i++) client.socket.send(garbage.subarray(i * 600, (i + 1) * 600));
      await client.close();
    } else {
      const raw = await RawSocket.open(server);
      if (number % 3 === 1) await raw.send("GET /ws", UPGRADE).response();
      raw.socket.end(garbage);
      await Promise.race([raw.closed, sleep(100)]);
      raw.socket.destroy();
    }
  }
}

async function crowdVerifier(server, forgery, siege) {
  while (!siege.isOver) {
    const { json } = await server.upload(forgery);
    assert.match(json.code, /^(bad_run|busy)$/);
    if (json.code === "busy") {
      siege.refusals++;
      await sleep(100);
    }
  }
}

test("a match goes on among 1,000 loiterers, garbage, a stalled reader and a full verifier", async (t) => {
  const server = await startServer(t, { args: MONITORED });
  const run = await simulateWin();
  const year = await simulate({ scenario: "year" });
  const forgery = byAnother(year, {
    hash: Buffer.alloc(32),
    result: { ...year.body.result, outcome: "won" },
  });
  const [ada] = await server.fillFor(run);
  const [stalled] = await server.fill();
  stalled.socket.pause();
  const unread = Promise.allSettled(
    Array.from({ length: 1500 }, () => stalled.request("catalogue")),
  );

  const siege = { isOver: false, sockets: new Set(), floods: 0, refusals: 0 };
  const besiegers = Promise.all([
    times(1000, (i) => loiter(server, i, siege)),
    times(6, (i) => flood(server, i, siege)),
    times(80, () => crowdVerifier(server, forgery.bytes, siege)),
  ]);
  try {
    while (siege.sockets.size < 1000 || siege.floods < 100 || siege.refusals < 20)
      await Promise.race([sleep(50), besiegers]);
    assert.ok((await server.metrics()).connections >= 1000);
    await playRun([ada], run);
    assert.equal((await ada.submit()).rank, 1);
  } finally {
    siege.isOver = true;
    for (const socket of siege.sockets) socket.destroy();
    stalled.socket.terminate();
    await Promise.all([besiegers, unread]);
  }
  // What the limits allow: each socket's headers, the uploads in memory, and one reader's backlog.
  assert.ok(peakMib(server) < 200, `${peakMib(server)} MiB`);
  t.diagnostic(
    `peak ${peakMib(server)} MiB, ${siege.floods} floods, ${siege.refusals} uploads refused as busy`,
  );
});

test("with no descriptor left at all, it waits without spinning, and then accepts again", async (t) => {
  const server = await startServer(t, { ulimit: "-n 200" });
  const [ada] = await server.fill();
  server.limit("nofile", 3);
  const waiting = await times(20, () => RawSocket.open(server));
  await server.logged(/Cannot accept a connection: Too many open files/);
  await server.assertIdle();
  await ada.command({ do: "end_turn" });
  server.limit("nofile", 200);
  for (const raw of waiting) assert.equal((await raw.send("GET /healthz").response()).status, 200);
});

test("it rests while clients that sent more than one request keep their sockets open", async (t) => {
  const server = await startServer(t);
  const [get, post] = [
    "GET /readyz HTTP/1.1\r\n\r\n",
    "POST /api/runs HTTP/1.1\r\ncontent-length: 1\r\n\r\nx",
  ];
  const clients = [post, get + get, get + post, post + get, post + post].map((text) => {
    const raw = new RawSocket(
      connect({ port: server.port, host: "127.0.0.1", allowHalfOpen: true }),
    );
    raw.socket.write(text);
    return raw;
  });
  const responses = await Promise.all(clients.map((raw) => raw.response()));
  assert.deepEqual(
    responses.map(({ status }) => status),
    [400, 200, 200, 400, 400],
  );
  await server.assertIdle();
  for (const raw of clients) raw.socket.destroy();
});
