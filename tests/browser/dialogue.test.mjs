/** A conversation, by keys and by mouse. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { FERRY, packPlus } from "../e2e/harness/dialogue.mjs";
import { startServer } from "../e2e/harness/index.mjs";
import { assertGaveShare } from "./coverage.mjs";
import { openPlayer } from "./player.mjs";

test("a line is typed out, can be hurried, and leads to its options", async (t) => {
  const slow = FERRY["crew.json"].replace(/"speed": \d+/, '"speed": 5');
  const script = FERRY["ferry.dialogue"].replace("Mm?", "M".repeat(900));
  const pack = packPlus({ ...FERRY, "ferry.dialogue": script, "crew.json": slow });
  const server = await startServer(t, { args: ["--pack", pack] });
  const bot = await server.login("Ada");
  const match = await bot.start({ scenario: "ferry", seed: "a" });
  await bot.command({ do: "answer" });
  const viewport = { width: 390, height: 600 };
  const options = { name: "Ada", identity: bot.identity, motion: true, viewport };
  const ada = await openPlayer(t, `${server.url}#match=${match}`, options);
  const { page } = ada;

  assert.deepEqual(await ada.texts(".conversation h2"), ["Mabel"]);
  assert.match((await ada.texts(".words .untyped"))[0], /Mind the oars\.$/);
  await page.keyboard.press("Enter");
  await ada.button("Another time.").waitFor();
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await ada.button("Mabel is waiting").click();
  await page.keyboard.press("Enter");
  await ada.button("Another time.").click();
  await page.locator(".conversation").waitFor({ state: "detached" });
  await ada.settle();
  assert.deepEqual(ada.accepted, [{ do: "answer", option: 3 }]);
  assertGaveShare(ada, "dialogue");
});
