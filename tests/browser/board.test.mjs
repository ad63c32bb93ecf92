/** The board under a mouse: the camera, placing, fighting, and input during an animation. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { startServer } from "../e2e/harness/index.mjs";
import { assertNear, camera, expectBoard, locate, marked, near, openSandbox } from "./scene.mjs";

const MIDDLE = { x: 550, y: 280 };

/** Does something until the camera has begun to move, and gives how far it went. */
async function travel(ada, begin, end) {
  const from = await camera(ada);
  await begin();
  await expectBoard(ada, ({ board: { rig }, x, z }) => rig.now.x !== x || rig.now.z !== z, from);
  await end();
  const to = await camera(ada);
  await ada.press("h");
  return [
    Math.sign(Math.round((to.x - from.x) * 100)),
    Math.sign(Math.round((to.z - from.z) * 100)),
  ];
}

async function pan(ada, spot) {
  const { keyboard, mouse } = ada.page;
  for (const [key, way] of Object.entries({ w: [0, -1], a: [-1, 0], s: [0, 1], d: [1, 0] })) {
    const went = await travel(
      ada,
      () => keyboard.down(key),
      () => keyboard.up(key),
    );
    assert.deepEqual(
      went.map((sign) => sign + 0),
      way,
    );
  }
  const edge = await travel(
    ada,
    () => mouse.move(1099, 380),
    () => mouse.move(MIDDLE.x, MIDDLE.y),
  );
  assert.equal(edge[0], 1);

  await camera(ada);
  const from = await locate(ada, spot);
  await mouse.move(from.x, from.y);
  await mouse.down({ button: "middle" });
  await mouse.move(from.x + 120, from.y + 60);
  await mouse.up({ button: "middle" });
  const to = await locate(ada, spot);
  assertNear(to.x, from.x + 120, 5);
  assertNear(to.y, from.y + 60, 5);
}

async function turnAndZoom(ada) {
  const { mouse } = ada.page;
  const usual = await camera(ada);
  await ada.press("q");
  assertNear((await camera(ada)).yaw, Math.PI / 3, 0.01);
  await ada.press("e");
  assertNear((await camera(ada)).yaw, 0, 0.01);
  await mouse.move(MIDDLE.x, MIDDLE.y);
  const roll = async (pixels) => {
    await mouse.wheel(0, pixels);
    return camera(ada);
  };
  const closest = await roll(-3000);
  assert.ok(closest.distance < usual.distance && closest.tilt < usual.tilt);
  assert.deepEqual(await roll(-3000), closest);
  const furthest = await roll(9000);
  assert.ok(furthest.distance > usual.distance && furthest.tilt > usual.tilt);
  assert.deepEqual(await roll(9000), furthest);
  await ada.press("h");
  assert.equal((await camera(ada)).distance, usual.distance);
}

async function follow(ada) {
  const [scout] = await ada.pieces("scout");
  await ada.select(scout.id);
  const before = await camera(ada);
  await ada.clickTile(near(scout.at, 4, 0));
  await ada.page.mouse.move(MIDDLE.x, MIDDLE.y);
  assert.ok((await camera(ada)).x > before.x, "The camera stayed behind.");
  await ada.press("m");
  const overview = await camera(ada);
  const middle = await ada.see(({ atlas: { known } }) => (known.min.x + known.max.x) / 2);
  assertNear(overview.x, middle, 0.01);
  await ada.clickTile(near(scout.at, 1, 0));
  assert.deepEqual(await camera(ada), overview);
  await ada.press("h");
  await ada.press("Escape");
}

async function place(ada, spot) {
  const [hive] = await ada.pieces("hive");
  await ada.press("b");
  await ada.click(ada.page.locator(".choice", { hasText: "Barracks" }));
  await ada.point(hive.at);
  assert.deepEqual((await marked(ada, "bad"))[0], hive.at);
  await ada.point(spot);
  const plot = await marked(ada, "plot");
  await ada.press("r");
  await expectBoard(ada, ({ board }) => board.controller.preview.answer?.cmd.rotation === 1);
  const turned = await marked(ada, "plot");
  assert.notDeepEqual(turned, plot);
  await ada.clickTile(spot);
  const [site] = await ada.pieces("barracks");
  const covered = await ada.read(({ catalogue }, piece) => catalogue.tilesOf(piece), site);
  assert.deepEqual(covered.map(String).sort(), turned.map(String).sort());
}

test("the camera and the placing of a building", async (t) => {
  const { ada, spot } = await openSandbox(
    t,
    await startServer(t),
    (at) => [{ do: "place", kind: "scout", tile: near(at, 2, 2) }],
    { storage: { "skep.settings.edgePan": "true" } },
  );
  await t.test("keys, the edge and the middle button pan", () => pan(ada, spot));
  await t.test("it turns by sixths, and tilts as it zooms within limits", () => turnAndZoom(ada));
  await t.test("it follows a unit, but not from the overview", () => follow(ada));
  await t.test("the ghost shows the very tiles that are built on", () => place(ada, spot));
});

test("a fight is previewed and animated, and no input waits for that", async (t) => {
  const { ada, spot } = await openSandbox(
    t,
    await startServer(t),
    (at) => [
      { do: "place", kind: "darter", tile: at },
      { do: "place", kind: "mender", tile: near(at, -1, 1) },
      { do: "place_foe", kind: "wall-breaker", tile: near(at, 2, 0) },
    ],
    { motion: true, storage: { "skep.settings.animationSpeed": "50" } },
  );
  const [[darter], [foe]] = await Promise.all(
    ["darter", "wall-breaker"].map((id) => ada.pieces(id)),
  );
  await ada.clickTile(spot);
  await ada.point(near(spot, 1, 0));
  assert.deepEqual(await marked(ada, "path"), [near(spot, 1, 0)]);
  await ada.point(foe.at);
  assert.deepEqual((await marked(ada, "area")).at(-1), foe.at);
  const [, least, most] = (await ada.texts(".cursor .hit"))[0].match(/\d+% · (\d+)–(\d+)/);

  // The animation's clock is held still, so that what follows surely falls within it.
  await ada.see(({ timeline }) => Object.assign(timeline, { tick() {} }) && undefined);
  await ada.clickTile(foe.at);
  const lost = foe.health - (await ada.pieces("wall-breaker"))[0].health;
  assert.ok(lost >= least && lost <= most, `It lost ${lost}.`);
  const unplayed = () =>
    ada.see(({ timeline: { cues, now } }) =>
      cues.filter(({ end }) => end > now).map(({ event }) => event.name),
    );
  assert.deepEqual(await unplayed(), ["acted", "hurt", "appeared"]);

  const { keyboard } = ada.page;
  const before = ada.accepted.length;
  await Promise.all(["ArrowLeft", "Space", "Enter"].map((key) => keyboard.press(key)));
  await ada.settle();
  assert.deepEqual(ada.accepted.slice(before), [
    { do: "move", piece: darter.id, tile: near(spot, 1, 0) },
    { do: "end_turn" },
  ]);
  assert.notDeepEqual(await unplayed(), []);
  await ada.press("x");
  assert.deepEqual(await unplayed(), []);
});
