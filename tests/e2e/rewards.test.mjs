/** kill -9 at each write of a campaign's day: taking up a pack, setting out, winning, coming home. */
import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { errandsPack, Saga } from "./harness/campaign.mjs";
import { programPath, scratchFolder, sql, startServer } from "./harness/index.mjs";

/** Plays a day until the server dies, and notes what it has acknowledged. */
async function playDay(saga, client) {
  try {
    await saga.enter(client);
    await client.command({ do: "plan", quest: "chores" });
    await client.command({ do: "embark" });
    saga.promised++;
    await saga.enter();
    await client.command({ do: "end_turn" });
    saga.wasWon = true;
    await saga.enter();
    return true;
  } catch (error) {
    assert.match(error.message, /^The connection closed: 1006/);
    return false;
  }
}

async function assertPaidOnce(saga, client) {
  await saga.enter(client);
  assert.ok(saga.isHome || !saga.wasWon, "A mission that was won is to be played again.");
  if (!saga.isHome) {
    await client.command({ do: "end_turn" });
    await saga.enter();
  }
  const { missions, day } = saga.row;
  assert.ok([0, 1].includes(missions - saga.promised));
  const heard = saga.named("tally", "tallies").homecomings?.value ?? 0;
  assert.deepEqual(
    [saga.stock("gold"), saga.quests.chores.wins, heard, day - 1],
    [missions, missions, missions, missions],
  );
  Object.assign(saga, { promised: missions, wasWon: false });
}

test("a reward is granted exactly once, at whichever write the server is killed", async (t) => {
  const packs = ["a", "b"].map((seed) =>
    errandsPack(({ scenarios }) => Object.assign(scenarios.camp, { featured_seed: seed })),
  );
  const server = await startServer(t, { args: ["--pack", packs[1]] });
  const ada = await server.login("Ada");
  const sagas = [await Saga.begin(ada), await Saga.begin(ada)];
  for (const saga of sagas) saga.promised = 0;
  await server.stop();

  // Each life of the server has the other pack. It sees to the slot that the last one was killed
  // in, and then plays the other, which so has a pack to take up.
  const armed = join(scratchFolder(), "armed");
  let kills = 0;
  for (let survived = false; !survived; kills += !survived) {
    const env = {
      LD_PRELOAD: programPath("../tests/bin/libtripwire.so"),
      TRIPWIRE_FILE: armed,
      TRIPWIRE_AT: 1 + kills,
    };
    await server.start({ args: ["--pack", packs[kills % 2]], env });
    const client = await server.login("Ada", ada.identity);
    await assertPaidOnce(sagas[(kills + 1) % 2], client);
    writeFileSync(armed, "");
    survived = await playDay(sagas[kills % 2], client);
    rmSync(armed);
    if (survived) await assertPaidOnce(sagas[kills % 2], client);
    await server.kill();
  }
  assert.ok(kills > 30, "The tripwire sees the store's writes.");
  const query = "PRAGMA integrity_check; PRAGMA foreign_key_check; SELECT count(*) FROM matches";
  assert.equal(sql(join(server.data, "skep.db"), query), "ok\n2");
  t.diagnostic(`${kills} kills, ${sagas[0].promised + sagas[1].promised} rewards`);
});
