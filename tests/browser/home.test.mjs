/** The standard hub's letters, kitchen, shop, altar and toys, at the width of a phone. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { secondMorning } from "../e2e/harness/home.mjs";
import { audit } from "./audit.mjs";
import { assertGaveShare } from "./coverage.mjs";
import { openPlayer, Player } from "./player.mjs";

class Camper extends Player {
  async visit(station) {
    if (await this.page.locator(".sheet").count()) await this.press("Escape");
    await this.click(`[data-station="${station}"]`);
  }

  async tap(name) {
    await this.click(this.page.locator("dialog").getByRole("button", { name }).first());
  }

  async repeat(key, times) {
    for (let i = 0; i < times; i++) await this.press(key);
  }
}

test("a day at home: a letter, a meal, an order, a bargain, the radio and the ball", async (t) => {
  const { server, hub, identity } = await secondMorning(t);
  const options = { name: "Ada", identity, viewport: { width: 390, height: 700 }, as: Camper };
  const ada = await openPlayer(t, `${server.url}#campaign=${hub}`, options);
  await ada.settle();

  await ada.visit("post");
  await ada.tap("Break the seal");
  assert.match((await ada.texts(".letter p"))[1], /120 jars short/);
  await audit(ada);
  await ada.tap("Still sealed");
  assert.deepEqual(await ada.texts(".letter p"), ["Here is 50 <b>gold</b>.", "Gran"]);

  await ada.visit("kitchen");
  await ada.press("Space");
  assert.match((await ada.texts(".range [role=status]"))[0], /Choose an ingredient first/);
  await ada.tap("Chanterelle");
  await ada.repeat("Space", 4);
  await ada.tap("Thyme honey");
  await audit(ada);
  await ada.repeat("Space", 3 + 5 + 3 + 1);
  assert.match((await ada.texts(".stove"))[0], /Sunday skewer.*Second helping/);

  await ada.visit("shop");
  for (const ware of ["A crate of honey", "Whetstone", "A ball", "A radio"]) await ada.tap(ware);
  await ada.tap("Cancel the order: Whetstone");
  assert.equal((await ada.rows("parcel")).length, 3);
  await audit(ada);

  await ada.visit("altar");
  await ada.tap("Strike the bargain: Thistledown");
  assert.deepEqual(await ada.rows("pact"), []);
  await ada.tap("Confirm");
  assert.deepEqual(await ada.texts(".struck h3"), ["Thistledown"]);
  await audit(ada);

  await ada.press("Escape");
  await ada.click(ada.button("Sleep"));
  await ada.click(ada.button("Sleep"));
  await ada.visit("post");
  assert.deepEqual(await ada.texts(".goal b"), ["20 of 120"]);

  await ada.visit("radio");
  await ada.tap("Cricket Swing");
  assert.deepEqual(await ada.texts(".dial b"), ["Cricket Swing"]);

  await ada.visit("ball");
  const [{ at }] = await ada.pieces("ball");
  await ada.clickTile([at[0] + 1, at[1]]);
  assert.notDeepEqual((await ada.pieces("ball"))[0].at, at);
  await ada.press("ArrowUp");
  await ada.press("Space");
  assert.equal(ada.accepted.filter((cmd) => cmd.do === "kick").length, 2);
  assertGaveShare(ada, "home");
});
