/** A server of three nodes behind HAProxy, as a player meets it. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { startCluster } from "../e2e/harness/cluster.mjs";
import { openPlayer, PLAIN_HOST } from "./player.mjs";

test("a player follows a match to its node, and plays on through that node's death", async (t) => {
  const cluster = await startCluster(t, { name: PLAIN_HOST });
  const ada = await openPlayer(t, cluster.url, { name: "Ada" });
  await ada.page.getByText("Playing as").waitFor();
  // The match is made on a node that the balancer has not given her.
  const counts = await Promise.all(cluster.nodes.map(async (one) => (await one.metrics()).players));
  const owner = cluster.nodes[counts.indexOf(0)];
  const bob = await owner.login("Bob");
  const match = await bob.start({ seats: 2 });

  const dialled = [];
  ada.page.on("websocket", (socket) => dialled.push(new URL(socket.url()).host));
  await ada.page.goto(`${cluster.url}/#match=${match}`);
  await ada.settle();
  assert.ok(dialled.includes(new URL(owner.url).host));
  assert.equal(new URL(ada.page.url()).host, cluster.host);
  await bob.command({ do: "end_turn" });
  await ada.press("Enter");
  await ada.page.locator("[data-turn='2']").waitFor();

  // Frozen, it holds her socket open, so she has to notice by herself. Her turn is ended meanwhile.
  await bob.command({ do: "end_turn" });
  await ada.settle();
  process.kill(owner.pid, "SIGSTOP");
  try {
    // As if Bob's delta had only just come, so that her key waits behind a menu that never does.
    await ada.see(({ controller }) => controller.colonyMenu.refresh());
    await ada.page.keyboard.press("Enter");
    await ada.page.locator("[data-turn='3']").waitFor();
  } finally {
    await owner.kill();
  }

  await ada.settle();
  await cluster.ownerOf(match).kill();
  await ada.page.keyboard.press("Enter");
  await ada.page.getByText("Waiting for Bob").waitFor();
  await ada.settle();
  assert.deepEqual(await ada.page.locator(".toast").allTextContents(), []);
  const sent = cluster.query(
    `SELECT count(*) FROM journal WHERE match_id = '${match}' AND seat = 1`,
  );
  assert.equal(sent, "3");
});
