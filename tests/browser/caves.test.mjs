/** A puzzle's room is played by plain clicks, and gives its hint only when asked. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { startServer } from "../e2e/harness/index.mjs";
import { assertGaveShare } from "./coverage.mjs";
import { openPlayer } from "./player.mjs";

test("plain clicks carry a charge to a gate, and the next room is ready to play", async (t) => {
  const server = await startServer(t);
  const ada = await openPlayer(t, server.url, { name: "Ada" });
  await ada.start("dim-hollow");
  const [gate] = await ada.pieces("gate");
  const full = (await ada.pieces("cell")).find(({ charges }) => charges > 0);
  assert.equal(await ada.page.locator(".alert.hint").count(), 0);
  await ada.click(ada.button("Hint"));
  assert.match((await ada.texts(".alert.hint"))[0], /Fetch a charge/);

  for (const tile of [full.at, full.at, gate.wire, gate.wire]) await ada.clickTile(tile);
  assert.deepEqual(
    ada.accepted.map((cmd) => cmd.action ?? cmd.do),
    ["move", "take-charge", "move", "give-charge"],
  );
  assert.equal(await ada.page.locator(".alert.hint").count(), 0);
  await ada.clickTile((await ada.pieces("stairs"))[0].at);
  assert.match((await ada.texts(".alert.puzzle"))[0], /Room 2 of 8/);
  assert.match((await ada.texts(".selection h2"))[0], /Lamplighter/);
  const { at } = (await ada.pieces("lamplighter"))[0];
  await ada.clickTile([at[0] + 1, at[1]]);
  assert.notDeepEqual((await ada.pieces("lamplighter"))[0].at, at);
  await ada.perform({ do: "restart_room" });
  assert.deepEqual((await ada.pieces("lamplighter"))[0].at, at);
  assertGaveShare(ada, "caves");
});
