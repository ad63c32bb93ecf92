/** What the page tells a player who needs it: hints, warnings, and how the match ended. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { playRun, simulateWin, startServer } from "../e2e/harness/index.mjs";
import { openPlayer, repeatUntil } from "./player.mjs";

const STALL_MS = 8000;
/** Of a long run, the quick tests click only so many commands, and send the rest by socket. */
const LAST_CLICKS = 15;

test("a stalled player is led to a button, and to a tile at which it works", async (t) => {
  const server = await startServer(t);
  const ada = await openPlayer(t, server.url, { name: "Ada" });
  await ada.page.clock.install();
  await ada.start("first-wave");
  for (let built = 0; built < 3; built++) {
    await ada.page.clock.fastForward(STALL_MS);
    await ada.click(".tabs .hinted");
    await ada.click(".choice.hinted");
    const { cmd } = await ada.page.evaluate(
      () => document.querySelector(".scene").board.controller.hint,
    );
    await ada.clickTile(cmd.tile);
    assert.deepEqual(ada.accepted[built], { rotation: 0, ...cmd });
  }
});

test("a neglected colony is warned of each trouble, and then told that it has lost", async (t) => {
  const server = await startServer(t);
  const ada = await openPlayer(t, server.url, { name: "Ada", motion: true });
  await ada.start("first-wave");
  const unseen = new Set([
    /Fanning comb: not built/,
    /Night \d/,
    /a bee starves/,
    /has landed in the [a-z]/,
  ]);
  while (!(await ada.game()).over) {
    const { turn } = await ada.game();
    const [shown] = await ada.texts(".hud");
    for (const sign of unseen) if (sign.test(shown)) unseen.delete(sign);
    await ada.press(unseen.size > 0 ? "Enter" : "f");
    const after = await ada.game();
    assert.ok(after.over || after.turn > turn);
  }
  assert.deepEqual([...unseen], []);
  assert.deepEqual(await ada.texts(".results h2"), ["Defeat"]);
  assert.match((await ada.texts(".results"))[0], /(Your colony fell|Time ran out).*not met/);
});

test("a skirmish says whose phase it is, and who has won", async (t) => {
  const server = await startServer(t);
  const bob = await server.login("Bob");
  const match = await bob.start({ scenario: "skirmish", seats: 2 });
  const ada = await openPlayer(t, `${server.url}#match=${match}`, { name: "Ada" });
  await ada.settle();
  assert.deepEqual(await ada.texts(".turn p"), ["Waiting for Bob"]);
  await bob.command({ do: "resign" });
  await ada.page.getByText("Bob is out.").first().waitFor();
  await repeatUntil(
    async () => (await ada.game()).over,
    () => ada.press("Enter"),
  );
  assert.match((await ada.texts(".results"))[0], /Victory.*Won by Ada/);
});

test("breakout is won by clicks, and shows its splits", async (t) => {
  const server = await startServer(t);
  const run = await simulateWin({ scenario: "breakout" });
  const { body } = run;
  const [bot] = await server.fillFor(run);
  const skipped = process.env.SKEP_TEST_LONG ? 0 : body.commands.length - LAST_CLICKS;
  await playRun([bot], run, 0, skipped);
  const { name, identity, match } = bot;
  const ada = await openPlayer(t, `${server.url}#match=${match}`, { name, identity });
  await ada.settle();
  assert.match((await ada.texts(".selection h2"))[0], /^Fugitive/);
  for (const [, cmd] of body.commands.slice(skipped)) await ada.perform(cmd);
  assert.match(
    (await ada.texts(".results"))[0],
    new RegExp(`Reach the exitTurn ${body.result.turns}`),
  );
});
