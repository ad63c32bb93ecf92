/** skep-sdl and Chromium in one match. */
import assert from "node:assert/strict";
import test from "node:test";
import { openPlayer } from "../browser/player.mjs";
import { simulateWin, startServer } from "../e2e/harness/index.mjs";
import { openWindow } from "./window.mjs";

test("a native player invites a browser, they win together, and both are ranked", async (t) => {
  const server = await startServer(t);
  const { body } = await simulateWin({ seats: 2 });

  const ada = await openWindow(t, [server.url]);
  await ada.type("Ada");
  await ada.press("Return");
  await ada.click("2");
  await ada.type(body.seed);
  await ada.click("Play");
  const bo = await openPlayer(t, await ada.sees(/#match=/), { name: "Bo" });
  await bo.settle();
  await ada.sees(/^Bo: playing$/);

  const places = (pieces) => pieces.map(({ id, at }) => [id, at]).sort(([a], [b]) => a - b);
  for (const [seat, cmd] of body.commands) {
    const before = ada.shown.n;
    await [ada, bo][seat].perform(cmd);
    // Allies share one view, so each waits until it has seen what the other did.
    const n = await ada.until(JSON.stringify(cmd), () => ada.shown.n > before && ada.shown.n);
    await bo.page.waitForFunction(
      (wanted) => document.querySelector(".scene").board.controller.colony.match.n === wanted,
      n,
      { polling: 20 },
    );
    if (cmd.do === "end_turn")
      assert.deepEqual(places(ada.shown.pieces), places(await bo.rows("piece")));
  }

  await ada.sees(/^Victory$/);
  await ada.click("Submit the score");
  await ada.sees(/You are number 1 /);
  await bo.page.getByRole("button", { name: /submit/i }).click();
  await bo.page.getByText(/^Verified. You are number/).waitFor();
  await bo.page.close();
  const { entries } = await server.board("first-wave", { seed: body.seed, seats: 2 });
  assert.deepEqual(
    entries.map(({ name, turns, score }) => [name, turns, score]),
    ["Ada", "Bo"].map((name) => [name, body.result.turns, body.result.score]),
  );
});
