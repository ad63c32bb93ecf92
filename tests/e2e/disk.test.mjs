/** A full disk stops writes and nothing else, and only for as long as it is full. */
import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  assertRefusal,
  MONITORED,
  playRun,
  scratchFolder,
  simulateWin,
  skepd,
  startServer,
} from "./harness/index.mjs";

async function rideOut(server, fill, free) {
  const run = await simulateWin();
  const [winner] = await server.fillFor(run);
  await playRun([winner], run);
  await winner.submit();
  const [ada] = await server.fillFor(run);
  await playRun([ada], run, 0, 3);

  fill();
  let reply;
  let view;
  do {
    view = structuredClone(ada.view.state);
    reply = await ada.request("cmd", { seq: ada.seq + 1, cmd: run.body.commands[ada.seq][1] });
  } while (reply.t === "ok" && ++ada.seq);
  assert.equal(reply.code, "store_failed");
  assert.match(reply.message, /nothing has changed/);
  await ada.next("snapshot");
  assert.deepEqual(ada.view.state, view);
  await ada.ok("menu");
  assertRefusal(await server.fetch("/readyz"), 503, "store_failed");
  const health = await skepd("health", "--listen", server.host);
  assert.deepEqual([health.status, /not ready.*store_failed/.test(health.stderr)], [1, true]);
  assert.equal((await server.fetch("/healthz")).status, 200);
  assert.equal((await server.board("first-wave", { seed: run.body.seed })).entries.length, 1);
  assert.ok((await server.metrics()).store_failures_total > 0);
  assert.match(server.log, /database failed a write/);

  free();
  while ((await server.fetch("/readyz")).status !== 200) await sleep(50);
  await playRun([ada], run, ada.seq);
  assert.equal((await ada.submit()).rank, 2);
}

test("at the limit on a file's size", async (t) => {
  const server = await startServer(t, { args: MONITORED });
  await rideOut(
    server,
    () => server.limit("fsize", 0),
    () => server.limit("fsize", "unlimited"),
  );
});

// Not every machine lets a user mount one.
const skip = !process.env.SKEP_TEST_LONG && "only with --long";

test("on a small file system of its own", { skip }, async (t) => {
  const data = scratchFolder();
  const mount = `mount -t tmpfs -o size=16m none ${data} && exec "$0" "$@"`;
  const within = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount];
  const server = await startServer(t, { args: MONITORED, data, within });
  const filler = `/proc/${server.pid}/root${data}/filler`;
  const fill = () => assert.throws(() => writeFileSync(filler, Buffer.alloc(16 << 20)), /ENOSPC/);
  await rideOut(server, fill, () => rmSync(filler));
});
