/** Save points, and carrying one to another server. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { startServer } from "../e2e/harness/index.mjs";
import { choose, save, shoot } from "./company.mjs";
import { openPlayer } from "./player.mjs";

const END_TURN = { do: "end_turn" };

test("a save point is loaded, carried to another server, and deleted", async (t) => {
  const [home, away] = [await startServer(t), await startServer(t)];
  const ada = await openPlayer(t, home.url, { name: "Ada" });
  await ada.start("first-wave", { Mode: "casual" });
  await ada.perform(END_TURN);
  const pieces = await ada.rows("piece");
  await ada.button("Menu").click();
  await ada.set("Save point", "<b>Early</b>");
  await ada.button("Save").click();
  await ada.page.getByText("Saved.").waitFor();
  await shoot(ada, "save");
  await ada.button("Back to the game").click();
  await ada.perform(END_TURN);

  await ada.page.goto(`${home.url}#`);
  assert.deepEqual(await ada.texts(".saves b"), ["<b>Early</b>"]);
  await shoot(ada, "saves");
  const file = readFileSync(await save(ada, ada.button("Download")));
  await ada.click(ada.button("Load"));
  assert.deepEqual([(await ada.game()).turn, await ada.rows("piece")], [2, pieces]);
  await ada.page.goto(`${home.url}#`);
  await ada.button("Delete").click();
  await ada.button("Delete for good").click();
  await ada.page.getByText("can be saved from their menu").waitFor();

  await ada.page.goto(away.url);
  await ada.giveName("Ada");
  await choose(ada, "Load a save file…", file.subarray(0, -9));
  assert.match((await ada.texts(".saves .problem"))[0], /cut|ends/);
  await choose(ada, "Load a save file…", file);
  await ada.settle();
  assert.deepEqual(await ada.rows("piece"), pieces);
});
