/** The hand of cards, under a finger on a phone. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { packWith, startServer } from "../e2e/harness/index.mjs";
import { audit } from "./audit.mjs";
import { openPlayer } from "./player.mjs";

test("cards", async (t) => {
  const pack = packWith("scenarios/first-wave.json", ({ scenarios }) => {
    scenarios["first-wave"].colony.deck = ["honey-cache", "windfall"];
  });
  const server = await startServer(t, { args: ["--pack", pack] });
  const bot = await server.login("Ada");
  const ada = await openPlayer(t, `${server.url}#match=${await bot.start()}`, {
    name: "Ada",
    identity: bot.identity,
    touch: true,
    viewport: { width: 390, height: 640 },
  });
  const { page } = ada;
  const [cache, windfall] = ["Honey cache", "Windfall"].map((hasText) =>
    page.locator("button.card", { hasText }),
  );
  const tap = async (target) => {
    // A refused card says that it is disabled, and can be pressed all the same.
    await target.tap({ force: true });
    await ada.settle();
  };
  const cooling = (card) =>
    card
      .locator(".art")
      .evaluate((art) => [art.textContent, Number(art.style.getPropertyValue("--cooling"))]);
  await ada.settle();

  await t.test("one that is cooling down counts the turns, and refuses with a reason", async () => {
    assert.deepEqual(await cooling(windfall), ["5", 1]);
    await tap(cache);
    assert.match((await ada.texts(".toast"))[0], /ready next turn/);
    await tap(page.locator(".finish"));
    assert.deepEqual(await cooling(windfall), ["4", 0.8]);
    assert.deepEqual(await cooling(cache), ["", 0]);
    await audit(ada);
  });

  await t.test("a long press explains one, and does not play it", async () => {
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    const { x, y, width, height } = await cache.boundingBox();
    await touch("touchStart", { x: x + width / 2, y: y + height / 2 });
    assert.match((await ada.texts(".tip:popover-open"))[0], /It burns: one use in a match/);
    await touch("touchEnd");
    await ada.settle();
    assert.deepEqual(ada.accepted, [{ do: "end_turn" }]);
  });

  await t.test("one that burns is seen to, and is then gone", async () => {
    await tap(ada.button("Menu"));
    await ada.button("Settings").tap();
    await page.getByLabel("Reduced motion").tap();
    await page.keyboard.press("Escape");
    await page.keyboard.press("Escape");
    const burnt = await page.evaluateHandle(() => {
      const texts = [];
      addEventListener("animationend", ({ animationName, target }) => {
        if (animationName === "burn") texts.push(target.textContent);
      });
      return texts;
    });
    await tap(cache);
    await page.waitForFunction((texts) => texts.length > 0, burnt);
    assert.deepEqual(await burnt.jsonValue(), ["Honey cache"]);
    assert.deepEqual(await ada.texts(".card > b"), ["Windfall"]);
    assert.deepEqual((await ada.rows("card")).map(({ pile }) => pile).sort(), ["burnt", "hand"]);
  });
});
