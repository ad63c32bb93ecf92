/** Puts Colyseus under the load that `skep load` puts Skep under, with its own client library. */
import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { on, once } from "node:events";
import { globalAgent } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, Protocol } from "colyseus.js";

/** For its compiler to settle. */
const WARM_UP_MS = 3000;
const SEATED_AT_ONCE = 8;

// It would give up after 5 s, which a busy machine can take to make a room.
globalAgent.options.timeout = undefined;

async function seat(client, seats) {
  const rooms = [await client.create("camps")];
  while (rooms.length < seats) rooms.push(await client.joinById(rooms[0].roomId));
  return rooms;
}

/** Counts the patches that come for a while, and their bytes. */
async function listen(rooms, seconds) {
  const counts = { updates: 0, update_bytes: 0 };
  for (const { connection } of rooms) {
    connection.transport.ws.addEventListener("message", ({ data }) => {
      if (new Uint8Array(data)[0] !== Protocol.ROOM_STATE_PATCH) return;
      counts.updates++;
      counts.update_bytes += data.byteLength;
    });
  }
  await sleep(seconds * 1000);
  return { ...counts };
}

/** `work` is {entities, camps, sight, rate}. Gives the same figures as `skep load --json`. */
export async function loadColyseus(work, { matches, seconds }) {
  const server = fork(new URL("colyseus-server.mjs", import.meta.url), {
    env: { ...process.env, NODE_ENV: "production" },
    stdio: ["ignore", 2, 2, "ipc"],
  });
  /** Its monitoring talks on the same channel. */
  const ask = async (message) => {
    server.send(message);
    for await (const [{ answer }] of on(server, "message")) if (answer) return answer;
  };
  const rooms = [];
  try {
    const client = new Client(`ws://127.0.0.1:${(await ask(work)).port}`);
    let unseated = matches;
    const usher = async () => {
      while (unseated-- > 0) rooms.push(...(await seat(client, work.camps.length)));
    };
    await Promise.all(Array.from({ length: SEATED_AT_ONCE }, usher));
    await ask("start");
    await sleep(WARM_UP_MS);
    const before = await ask("usage");
    const counts = await listen(rooms, seconds);
    const after = await ask("usage");
    const seen = rooms[0].state.entities.size;
    assert.ok(work.seenByFirst.includes(seen), `It sees ${seen}, and Skep ${work.seenByFirst}.`);
    const server_cpu_us = after.cpu_us - before.cpu_us;
    return { ...counts, server_cpu_us, server_memory_bytes: after.memory_bytes };
  } finally {
    for (const room of rooms) room.removeAllListeners();
    server.kill();
    await once(server, "exit");
  }
}
