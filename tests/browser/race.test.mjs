/** A race is played with one click a turn, and the page says how it stands. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { startServer } from "../e2e/harness/index.mjs";
import { openPlayer } from "./player.mjs";

test("a click steers and ends the turn, and the panel follows the race", async (t) => {
  const server = await startServer(t);
  const ada = await openPlayer(t, server.url, { name: "Ada" });
  await ada.start("circuit");
  const [q, r] = (await ada.pieces("racer"))[0].at;
  const painted = (wanted) =>
    ada.see(
      ({ marks }, name) => marks.painting.flatMap(([style, at]) => (style === name ? [at] : [])),
      wanted,
    );
  for (const steps of [1, 3]) await ada.clickTile([q + steps, r]);
  assert.equal((await ada.game()).turn, 3);
  assert.match((await ada.texts(".race"))[0], /Lap 1 of 2.*Checkpoint 1 of 4.*Speed 2/s);
  await ada.point([q + 5, r]);
  assert.deepEqual(await painted("drift"), [[q + 5, r]]);
  const first = (await ada.rows("checkpoint")).filter(({ number }) => number === 0);
  assert.deepEqual(
    await painted("checkpoint"),
    first.map(({ at }) => at),
  );
});
