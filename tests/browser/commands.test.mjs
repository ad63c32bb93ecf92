/** Every command of the game, given by clicks, and what the page then shows. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { startServer } from "../e2e/harness/index.mjs";
import { follow } from "./company.mjs";
import { assertGaveTheRest } from "./coverage.mjs";
import { openPlayer, repeatUntil } from "./player.mjs";

const near = ([q, r], dq, dr) => [q + dq, r + dr];
const layer = (player, name, tile) =>
  player.read(({ view }, args) => view.tile(...args), [name, tile]);
const piece = (player, id) => player.read(({ view }, key) => view.get("piece", key), id);
const terrainAt = (player, tile) =>
  player.read(
    ({ view, catalogue }, at) => catalogue.at("terrains", view.tile("terrain", at)).id,
    tile,
  );

/** Puts a piece down with the editor, and gives its row. */
async function place(player, kind, tile, command = "place") {
  await player.perform({ do: command, kind, tile });
  return (await player.pieces(kind)).find(({ at }) => String(at) === String(tile));
}

/** Rests the cursor on a tile until the note beside it says something. */
async function expectNote(player, tile, text) {
  await player.point(tile);
  await player.page.locator(`.cursor[data-tile="${tile}"]`, { hasText: text }).waitFor();
}

async function download(player, action) {
  const [file] = await Promise.all([player.page.waitForEvent("download"), action()]);
  return JSON.parse(readFileSync(await file.path(), "utf8"));
}

async function editLand(ada, spot) {
  await ada.perform({ do: "paint", terrain: "lake", tile: spot });
  assert.equal(await terrainAt(ada, spot), "lake");
  await ada.perform({ do: "stamp", prefab: "way-out", tile: spot, rotation: 1 });
  assert.equal((await ada.pieces("exit")).length, 1);
  await ada.perform({ do: "erase", tile: spot });
  assert.deepEqual(await ada.pieces("exit"), []);
  await ada.perform({ do: "shape", terrain: "grass", text: "circle(0, 0, 90)" });
  assert.equal(await terrainAt(ada, spot), "grass");
  const height = await layer(ada, "height", spot);
  await ada.perform({ do: "raise", tile: spot });
  assert.equal(await layer(ada, "height", spot), height + 1);
  await ada.perform({ do: "lower", tile: spot });
  assert.equal(await layer(ada, "height", spot), height);
  const bare = (await layer(ada, "flowers", spot)) === 0;
  await ada.perform({ do: "sow", tile: spot });
  assert.equal((await layer(ada, "flowers", spot)) > 0, bare);
}

async function pourAndWire(ada, spot) {
  await ada.perform({ do: "pour", material: "honey", tile: spot });
  await expectNote(ada, spot, /Honey \d+ deep/);
  await ada.perform({ do: "mop", tile: spot });
  await expectNote(ada, spot, /^(?!.*Honey)/);
  const beside = near(spot, 1, 0);
  const [cell, lamp] = [await place(ada, "cell", spot), await place(ada, "lamp", beside)];
  await ada.perform({ do: "charge", tile: spot });
  assert.equal((await piece(ada, cell.id)).charges, 1);
  for (const tile of [spot, beside]) await ada.perform({ do: "wire", tile });
  assert.deepEqual((await piece(ada, lamp.id)).wire, spot);
  for (const tile of [spot, beside]) await ada.perform({ do: "erase", tile });
}

async function editCalendar(ada) {
  await ada.perform({ do: "set_season", season: "winter" });
  assert.match((await ada.texts(".calendar"))[0], /Winter/);
  await ada.perform({ do: "set_season_length", days: 10 });
  assert.equal((await ada.game()).season_days, 10);
  for (const revealed of [0, 1]) {
    await ada.perform({ do: "toggle_fog" });
    assert.equal((await ada.game()).revealed, revealed);
  }
}

async function giveOrders(ada, spot) {
  const { id } = await place(ada, "guard", spot);
  const expectDoing = async (text) =>
    assert.deepEqual(await ada.texts(".selection h2 small"), [text]);
  await ada.perform({ do: "move", piece: id, tile: near(spot, 1, 0) });
  assert.deepEqual((await piece(ada, id)).at, near(spot, 1, 0));
  await ada.press("u");
  assert.deepEqual((await piece(ada, id)).at, spot);
  await ada.perform({ do: "patrol", piece: id, tile: near(spot, 2, 0) });
  await expectDoing("On patrol");
  await ada.perform({ do: "halt", piece: id });
  await expectDoing("Awaiting orders");
  await ada.perform({ do: "guard", piece: id });
  await expectDoing("On guard");
  await ada.perform({ do: "guard", piece: id, tile: near(spot, 1, 0) });
  assert.deepEqual((await piece(ada, id)).post, near(spot, 1, 0));
  await ada.perform({ do: "rally", tile: near(spot, 2, 0) });
  assert.deepEqual((await piece(ada, id)).post, near(spot, 2, 0));
  await ada.perform({ do: "record", piece: id });
  await expectDoing("Recording a route");
  await ada.clickTile(near(spot, 1, 0));
  await ada.perform({ do: "record", piece: id });
  await expectDoing("On patrol");
  const { route, waypoints } = await piece(ada, id);
  assert.deepEqual(route.slice(2 * waypoints - 2, 2 * waypoints), near(spot, 1, 0));
  await ada.perform({ do: "release", piece: id });
  await ada.page.getByText("1 foe in sight").waitFor();
  await ada.perform({ do: "erase", tile: near(spot, 1, 0) });
}

async function clickOnFoes(ada, spot) {
  const darter = await place(ada, "darter", spot);
  const mender = await place(ada, "mender", near(spot, 0, 2));
  const foe = await place(ada, "wall-breaker", near(spot, 2, 0), "place_foe");
  await ada.clickTile(mender.at);
  await expectNote(ada, foe.at, "Guard a tile");
  await ada.clickTile(darter.at);
  await expectNote(ada, foe.at, /Sting bolt.*Wall-breaker: \d+% · \d+–\d+/);
  await ada.clickTile(foe.at);
  assert.deepEqual(ada.accepted.at(-1), {
    do: "act",
    piece: darter.id,
    action: "bolt",
    tile: foe.at,
  });
  await ada.perform({ do: "erase", tile: foe.at });
  await ada.perform({ do: "act", piece: mender.id, action: "propolis", tile: mender.at });
  assert.match((await ada.texts(".selection .status"))[0], /Hardened, \d turns/);
  for (const { at } of [darter, mender]) await ada.perform({ do: "erase", tile: at });
}

async function tendBuildings(ada, spot) {
  const post = await place(ada, "forage-post", spot);
  await ada.perform({ do: "staff", piece: post.id, count: 1 });
  assert.match((await ada.texts(".selection h2"))[0], /of 1 workers/);
  const [worker] = await ada.pieces("forager");
  await ada.perform({ do: "assign", piece: worker.id, tile: spot });
  assert.equal((await piece(ada, worker.id)).workplace, post.id);
  await ada.perform({ do: "unassign", piece: worker.id });
  assert.equal((await piece(ada, worker.id)).pinned, 0);

  const bee = await place(ada, "fugitive", near(spot, 1, 0));
  await ada.perform({ do: "act", piece: bee.id, action: "drain", tile: spot });
  await ada.perform({ do: "repair", piece: post.id });
  await ada.perform({ do: "upgrade", piece: (await ada.pieces("hive"))[0].id });
  assert.deepEqual(await ada.texts(".tasks li > span"), [
    "Repair Forage post",
    "Upgrade to Great hive",
  ]);
  await ada.perform({ do: "cancel", task: (await ada.rows("task"))[0].id });
  await ada.perform({ do: "demolish", piece: post.id });
  assert.equal(await piece(ada, post.id), undefined);
}

async function queueWork(ada, spot) {
  await ada.press("b");
  await ada.click(ada.page.locator(".choice", { hasText: "Barracks" }));
  await expectNote(ada, (await ada.pieces("hive"))[0].at, /is taken by/);
  await ada.press("Escape");
  await ada.perform({ do: "build", kind: "barracks", tile: near(spot, -1, 0), rotation: 1 });
  assert.equal((await ada.pieces("barracks"))[0].facing, 1);
  await ada.perform({ do: "train", kind: "scout" });
  await place(ada, "library", near(spot, 0, -2));
  await ada.perform({ do: "research", topic: "prospecting" });
  await ada.press("l");
  assert.match((await ada.texts(".topic.queued"))[0], /Prospecting/);
  await ada.press("l");
  assert.match(
    String(await ada.texts(".tasks li")),
    /Build Barracks.*Raise Scout.*Research Prospecting/,
  );
}

async function playCards(ada, spot) {
  const hand = async () => (await ada.rows("card")).filter(({ pile }) => pile === "hand");
  const [unwanted] = await hand();
  await ada.perform({ do: "discard", card: unwanted.id });
  assert.ok((await hand()).every(({ id }) => id !== unwanted.id));
  const ready = ada.page.locator(".card[aria-disabled=false]").first();
  await repeatUntil(
    () => ready.count(),
    () => ada.perform({ do: "end_turn" }),
  );
  const { cmd, aimed } = await ready.evaluate(({ dataset }) => ({ ...dataset }));
  await ada.perform({ ...JSON.parse(cmd), ...(aimed === "true" && { tile: spot }) });
  assert.match(String(await ada.texts(".log li")), /Ada played/);
}

async function saveAs(ada, spot) {
  await ada.click(ada.button("Save as…"));
  await ada.page.getByLabel("Id", { exact: true }).fill("my-isle");
  const scenario = await download(ada, () => ada.button("Confirm").click());
  assert.deepEqual(Object.keys(scenario.scenarios), ["my-isle"]);
  await ada.click(ada.button("Save as…"));
  await ada.page.locator("dialog select").selectOption("prefab");
  await ada.page.getByLabel("Id", { exact: true }).fill("my-patch");
  await ada.click(ada.button("Confirm"));
  const prefab = await download(ada, () => ada.clickTile(spot));
  assert.deepEqual(Object.keys(prefab.prefabs), ["my-patch"]);
}

async function playWithAlly(ada, server) {
  await ada.click(ada.button("Menu"));
  await ada.page.getByRole("link", { name: "Back to the lobby" }).click();
  const link = await ada.create("first-wave", { Players: 2 });
  await follow(await server.login("Bob"), link);
  await ada.button("Start without waiting").click();
  await ada.settle();
  const held = async () => (await ada.rows("seat"))[1].stock.reduce((sum, n) => sum + n);
  const before = await held();
  await ada.click("[data-drawer=gift]");
  const gift = JSON.parse(
    await ada.page.locator(".choice[aria-disabled=false]").first().getAttribute("data-cmd"),
  );
  await ada.perform(gift);
  assert.equal(await held(), before + gift.amount);
  await ada.perform({ do: "call_wave" });
  assert.match((await ada.texts(".wave"))[0], /lands from the [a-z-]+ after this turn/);
  await ada.perform({ do: "resign" });
  await ada.page.getByText("You can go on watching").waitFor();
}

async function race(ada, spot) {
  await place(ada, "item-box", near(spot, 1, 0));
  const { id } = await place(ada, "racer", spot);
  await ada.perform({ do: "steer", piece: id, tile: near(spot, 1, 0) });
  await ada.perform({ do: "end_turn" });
  assert.deepEqual((await piece(ada, id)).at, near(spot, 1, 0));
  await ada.perform({ do: "use_item", piece: id });
  assert.equal((await piece(ada, id)).armed, 1);
  await ada.perform({ do: "erase", tile: near(spot, 1, 0) });
}

test("every command can be given in the browser", async (t) => {
  const server = await startServer(t);
  const ada = await openPlayer(t, server.url, { name: "Ada" });
  await ada.start("sandbox", { Seed: "workbench" });
  const spot = near((await ada.rows("seat"))[0].home, 3, -5);
  const commands = await ada.read(({ catalogue }) => catalogue.all("commands").map(({ id }) => id));

  await t.test("the editor shapes the land", () => editLand(ada, spot));
  await t.test("the editor sets the season and the fog", () => editCalendar(ada));
  await t.test("the editor pours matter, and wires a lamp", () => pourAndWire(ada, spot));
  await t.test("a racer is steered, and uses an item", () => race(ada, spot));
  await t.test("a fighter takes each order", () => giveOrders(ada, spot));
  await t.test("a click on a foe takes the action that harms it", () => clickOnFoes(ada, spot));
  await t.test("buildings are staffed, mended and pulled down", () => tendBuildings(ada, spot));
  await t.test("work is queued, and a refused site says why", () => queueWork(ada, spot));
  await t.test("cards are discarded and played", () => playCards(ada, near(spot, 3, 0)));
  await t.test("the map is saved as a scenario and as a prefab", () => saveAs(ada, spot));
  await t.test("an ally gets a gift, and plays on alone", () => playWithAlly(ada, server));

  assertGaveTheRest(ada, commands);
});
