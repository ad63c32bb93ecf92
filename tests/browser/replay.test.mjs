/** Replays, ghosts and splits, as a runner uses them. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { signRun, simulate, simulateWin, startServer } from "../e2e/harness/index.mjs";
import { choose, save, shoot } from "./company.mjs";
import { openPlayer } from "./player.mjs";

const WIDE = process.env.SKEP_SHOTS ? { width: 1366, height: 768 } : undefined;

const reachStep = ({ page }, step) => page.locator(`.deck[data-step="${step}"]`).waitFor();
const reachTurn = ({ page }, turn) => page.locator(`[data-turn="${turn}"]`).waitFor();
const link = ({ page }, name) => page.getByRole("link", { name, exact: true }).first();

/** What the player's team knows: its rows, and how much of the map. */
function sight(player) {
  return player.read(({ view }) => {
    const tiles = Array.from({ length: view.chunkCount }, (_, chunk) => [
      ...view.chunkTiles(chunk),
    ]);
    const known = tiles.flat().filter((tile) => view.tile("terrain", tile)).length;
    return { game: view.game, pieces: view.all("piece"), known };
  });
}

/** Does something that leads to a new match, and waits for that. */
async function leadsOn(player, action) {
  const [before, scene] = [player.page.url(), await player.page.$(".scene")];
  await action();
  await player.page.waitForURL((url) => url.href !== before && url.hash.includes("match="));
  await scene?.waitForElementState("hidden");
  await player.settle();
}

test("a run is won, watched, wound back, and raced as a ghost", async (t) => {
  const server = await startServer(t);
  const { commands, seed, result } = (await simulateWin()).body;
  const ada = await openPlayer(t, server.url, { name: "Ada", viewport: WIDE });
  await ada.start("first-wave", { Seed: seed });
  await ada.press("Backspace");
  const seen = [undefined, await sight(ada)];
  for (const [, cmd] of commands) {
    await ada.perform(cmd);
    if (cmd.do === "end_turn") seen.push(await sight(ada));
  }
  await ada.button("Submit the score").click();
  assert.match((await ada.texts(".verdict"))[0], /number 1/);
  await ada.page.locator(".results .own").waitFor();
  await shoot(ada, "results");

  await link(ada, "Watch the replay").click();
  await reachStep(ada, 0);
  assert.deepEqual(await sight(ada), seen[1]);
  await ada.page.getByLabel("Speed").selectOption("16");
  await ada.button("Play").click();
  await reachStep(ada, commands.length);
  assert.deepEqual(await sight(ada), seen.at(-1));
  const [{ time_ms }] = (await server.board("first-wave", { seed })).entries;
  assert.match((await ada.texts(".deck time"))[0], RegExp(`\\.${String(time_ms).slice(-3)} `));
  for (const turn of [result.turns - 2, 3]) {
    await ada.page.getByLabel("Go to a turn").fill(String(turn));
    await reachTurn(ada, turn);
    assert.deepEqual(await sight(ada), seen[turn]);
    await shoot(ada, `replay-${turn === 3 ? "early" : "late"}`);
  }
  const step = commands.flatMap(([, cmd], at) => (cmd.do === "end_turn" ? at + 1 : []))[1];
  await ada.page.locator(".scene").click();
  await ada.press(".");
  await reachStep(ada, step + 1);
  await ada.press(",");
  await reachStep(ada, step);
  await ada.button("Link to this turn").click();
  const shared = await ada.page.locator(".share input").inputValue();
  await ada.page.goto(shared);
  await ada.page.reload();
  await reachStep(ada, step);

  await link(ada, "About this run, or report this turn").click();
  await leadsOn(ada, () => link(ada, "Race its ghost").click());
  assert.match(
    (await ada.texts(".splits .ghost"))[0],
    RegExp(`finishes in turn ${result.turns}\\.`),
  );
  const ghosts = () =>
    ada.page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      return [...document.querySelector(".scene").board.ghost.spots.keys()];
    });
  assert.deepEqual(await ghosts(), []);
  for (let turn = 1; turn < 6; turn++) await ada.perform({ do: "end_turn" });
  // Ada has stood still, so all that the ghost has built since is on show.
  const built = seen[6].pieces.filter(
    ({ id, team, max_points }) =>
      team === 0 && !max_points && !seen[1].pieces.some((old) => old.id === id),
  );
  const shown = await ghosts();
  assert.ok(
    built.length > 0 && built.every(({ id }) => shown.includes(id)),
    `${built.map(({ id }) => id)} in ${shown}`,
  );
  await shoot(ada, "ghost");

  await leadsOn(ada, () => ada.page.keyboard.press("Backspace"));
  assert.deepEqual(await sight(ada), seen[1]);
  for (const [, cmd] of commands) {
    await ada.perform(cmd);
    if ((await ada.rows("objective")).some(({ turn }) => turn)) break;
  }
  const [split] = await ada.texts(".splits tbody tr:not(.muted)");
  assert.match(split, /\d:\d\d\.\d[−+]\d/);
  await shoot(ada, "splits");
  const lss = readFileSync(await save(ada, link(ada, ".lss")), "utf8");
  assert.match(lss, /<AttemptCount>3</);
});

test("a dropped file is shown as either team saw it, across a restart, and can be taken over", async (t) => {
  const server = await startServer(t);
  const run = await simulate({ scenario: "skirmish", bot: "strong,weak" });
  const ada = await openPlayer(t, server.url, { name: "Ada", viewport: WIDE });
  await choose(ada, "Watch a run file…", Buffer.from("hello"));
  assert.match((await ada.texts(".problem"))[0], /not a run file/);
  const drop = (bytes) =>
    ada.page.evaluate(
      (parts) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(parts)], "some.skeprun"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      [...bytes],
    );
  await drop(signRun(run, { seed: "other" }, [run.identity]).bytes);
  await ada.page.getByText(/Command \d+, in turn \d+, is refused/).waitFor();
  await drop(run.bytes);
  await reachStep(ada, 0);
  await ada.page.getByLabel("Go to a turn").fill("6");
  await reachTurn(ada, 6);
  const homeTeam = () =>
    ada.read(
      ({ view, seat }) =>
        view.all("piece").find(({ at }) => String(at) === String(seat.home))?.team,
    );
  assert.equal(await homeTeam(), 0);
  const scene = await ada.page.$(".scene");
  await ada.page.getByLabel("Whose view").selectOption("1");
  await scene.waitForElementState("hidden");
  await ada.settle();
  assert.equal(await homeTeam(), 1);
  await shoot(ada, "replay-contest");

  await server.kill();
  await server.start();
  await ada.page.locator(".notice").waitFor({ state: "detached" });
  await ada.button("One turn on").click();
  await reachTurn(ada, 7);
  await leadsOn(ada, () => ada.button("Take over from here").click());
  assert.deepEqual([(await ada.game()).turn, await homeTeam()], [7, 1]);
  await ada.page.waitForFunction(
    () => document.querySelector(".scene").board.controller.colony.isAwaited,
  );
  await ada.perform({ do: "end_turn" });
  await reachTurn(ada, 8);
});

test("a replay that was left while it loaded does not move the next", async (t) => {
  const server = await startServer(t);
  const [first, second] = [await simulateWin(), await simulateWin({ seed: "other" })];
  for (const { bytes } of [first, second]) await server.upload(bytes);
  const ada = await openPlayer(t, server.url, { name: "Ada" });
  await link(ada, "Your page").waitFor();
  const held = new Promise((resolve) => ada.page.route(`**/${first.id}/about`, resolve));
  await ada.page.goto(`${server.url}/#replay=${first.id}`);
  const route = await held;
  await ada.page.goto(`${server.url}/#replay=${second.id}&turn=10`);
  await reachTurn(ada, 10);
  await Promise.all([ada.page.waitForEvent("requestfinished"), route.continue()]);
  const step = Number(await ada.page.locator(".deck").getAttribute("data-step"));
  await ada.button("One command on").click();
  await reachStep(ada, step + 1);
  assert.ok((await ada.game()).turn >= 10);
});
