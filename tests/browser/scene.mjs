/** What the tests of the board share. */
import assert from "node:assert/strict";
import { openPlayer } from "./player.mjs";

export const near = ([q, r], dq, dr) => [q + dq, r + dr];

/**
 * Starts a sandbox with a harness client, which clears the land and gives the commands that
 * `prepare(spot)` lists, and then opens its seat in the browser. `spot` is a tile near the hive.
 */
export async function openSandbox(t, server, prepare, options = {}) {
  const { name = "Ada", scenario = "sandbox", ...rest } = options;
  const bot = await server.login(name);
  const match = await bot.start({ scenario, seed: "workbench" });
  const spot = near(bot.view.rows("seat")[0].home, 1, -3);
  await bot.command({ do: "shape", terrain: "grass", text: "circle(0, 0, 110)" });
  for (const cmd of prepare(spot)) await bot.command(cmd);
  const url = `${server.url}#match=${match}`;
  const ada = await openPlayer(t, url, { name, identity: bot.identity, ...rest });
  await ada.settle();
  return { ada, spot };
}

/** Waits until a function of the Board and of `argument` is true. */
export async function expectBoard(player, holds, argument) {
  const board = await player.page.evaluateHandle(() => document.querySelector(".scene").board);
  await player.page.waitForFunction(holds, { board, ...argument }, { polling: 20 });
}

/** Where the camera is, once it has come to rest. */
export function camera(player) {
  return player.see(async ({ rig }) => {
    for (let before, still = 0; still < 3; await new Promise(requestAnimationFrame)) {
      still = before === JSON.stringify(rig.now) ? still + 1 : 0;
      before = JSON.stringify(rig.now);
    }
    const tilt = Math.asin((rig.camera.position.y - rig.target.y) / rig.now.distance);
    return { ...rig.now, tilt };
  });
}

export const locate = (player, tile) => player.see((board, at) => board.locate(at), tile);

/** The tiles that are marked in a style, once there are any. */
export async function marked(player, style) {
  await expectBoard(
    player,
    ({ board, wanted }) => board.marks.painting.some(([name]) => name === wanted),
    { wanted: style },
  );
  const painting = await player.see(({ marks }) => marks.painting);
  return painting.filter(([name]) => name === style).map(([, tile]) => tile);
}

export function assertNear(actual, expected, within) {
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not near ${expected}.`);
}
