/** What others know a player by: a name and a rating. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { startServer } from "../e2e/harness/index.mjs";
import { follow, shoot } from "./company.mjs";
import { openPlayer } from "./player.mjs";

test("a taken name is explained, a rated skirmish is won, and a new name keeps the rating", async (t) => {
  const server = await startServer(t);
  const maya = await server.login("Maya");
  const ada = await openPlayer(t, server.url, { name: "MAYA" });
  await ada.page.getByText('Another player is called "Maya"').waitFor();
  await ada.giveName("Ada");

  await follow(maya, await ada.create("skirmish"));
  await maya.ok("ready", { on: true });
  await ada.page.getByText("Rated ·").waitFor();
  await ada.button("Start the match").click();
  await maya.next("snapshot");
  await maya.ok("cmd", { seq: 1, cmd: { do: "resign" } });
  const cells = ["Ada", "1662 ± 580", "1", "Maya", "1338 ± 580", "1"];
  assert.deepEqual(await ada.texts(".results .ratings td"), cells);
  await shoot(ada, "rated");

  await ada.page.getByRole("link", { name: "Back to the lobby" }).click();
  await ada.page.locator('[data-scenario="skirmish"]').click();
  await ada.button("Name and key").click();
  await ada.set("Your name", "maya");
  await ada.button("Change the name").click();
  await ada.page.getByText("Choose a name that looks different").waitFor();
  await shoot(ada, "rename");
  await ada.set("Your name", "<i>蜜蜂</i>");
  await ada.button("Change the name").click();
  await ada.page.getByText("Playing as <i>蜜蜂</i>").waitFor();
  await ada.button("Close").click();
  await ada.page.locator(".ratings .own").getByText("<i>蜜蜂</i>").waitFor();
  await shoot(ada, "ladder");
});
