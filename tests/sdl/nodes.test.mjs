/** skep-sdl on a server of three nodes behind HAProxy. */
import assert from "node:assert/strict";
import test from "node:test";
import { startCluster } from "../e2e/harness/cluster.mjs";
import { openWindow } from "./window.mjs";

test("it follows a match to its node, and goes back to where it began when that freezes", async (t) => {
  const cluster = await startCluster(t);
  const [first, owner] = cluster.nodes;
  const bob = await owner.login("Bob");
  const match = await bob.start({ seats: 2 });
  const ada = await openWindow(t, [`${first.url}/#match=${match}`]);
  await ada.type("Ada");
  await ada.press("Return");
  await ada.sees(/^Turn 1$/);
  await bob.command({ do: "end_turn" });

  process.kill(owner.pid, "SIGSTOP");
  try {
    await ada.press("Return");
    await ada.sees(/^Turn 2$/);
  } finally {
    await owner.kill();
  }
  assert.equal(cluster.ownerOf(match), first);
});
