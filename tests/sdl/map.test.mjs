/** skep-sdl's map: its camera, what drawing it costs, and a pack that it has never seen. */
import assert from "node:assert/strict";
import test from "node:test";
import { packWith, startServer } from "../e2e/harness/index.mjs";
import { signIn } from "./window.mjs";

const SIDES = [100, 700];
const MOST_RATIO = 1.5;

async function play(window, scenario) {
  await window.click(scenario);
  await window.type("clover");
  await window.press("Return");
  await window.sees(/^Turn 1$/);
}

/** Land from edge to edge, so that both maps are as full as they can be. */
function wideSandboxes() {
  return packWith("scenarios/sandbox.json", (file) => {
    const paints = [
      { terrain: "grass", height: 1 },
      { terrain: "forest", outline: "noise(33, 20) + 11" },
    ];
    file.text = { scenarios: {} };
    for (const side of SIDES) {
      const map = { width: side, height: side, paints };
      file.scenarios[`side-${side}`] = { like: "sandbox", map };
      file.text.scenarios[`side-${side}`] = { name: `Side ${side}` };
    }
  });
}

/** The draws of the frames that a key causes. */
async function costOf(window, key) {
  const { draws } = window.shown;
  await window.press(key);
  return window.shown.draws - draws;
}

test("a map of 700 x 700 costs no more draws than one of 100 x 100, and fits the overview", async (t) => {
  const server = await startServer(t, { args: ["--pack", wideSandboxes()] });
  const window = await signIn(t, server, "Ada");
  const costs = [];
  for (const side of SIDES) {
    await play(window, `Side ${side}`);
    const [zoom, cursor] = [await costOf(window, "minus"), await costOf(window, "Right")];
    assert.ok(cursor < zoom / 2, `The ground is painted again: ${cursor} against ${zoom}.`);
    costs.push([zoom, cursor, await costOf(window, "m")]);
    const { origin, end, corner, size } = window.shown;
    for (const axis of [0, 1])
      assert.ok(origin[axis] >= corner[axis] && end[axis] <= corner[axis] + size[axis]);
    assert.ok(end[0] - origin[0] > size[0] / 2);
    await window.press("F1");
    await window.press("l");
  }
  const [small, large] = costs;
  t.diagnostic(`draws: ${small} and ${large}`);
  for (const [index, draws] of large.entries()) assert.ok(draws <= MOST_RATIO * small[index]);
});

test("the camera zooms, pans, comes home and follows the selected unit", async (t) => {
  const window = await signIn(t, await startServer(t), "Ada", { settings: "" });
  await play(window, "Sandbox");
  const { origin, step, corner, size } = window.shown;
  await window.press("equal");
  assert.ok(window.shown.step[0] > step[0]);
  await window.press("minus");
  await window.press("d");
  assert.ok(window.shown.origin[0] < origin[0]);
  await window.press("h");
  assert.deepEqual(window.shown.origin, origin);

  const guard = () => window.shown.pieces.find(({ kind }) => kind === "guard");
  const { id, at } = guard();
  await window.select(id);
  await window.clickTile([at[0] - 4, at[1]]);
  assert.notDeepEqual(guard().at, at);
  const [x] = window.placeOf(guard().at);
  assert.ok(Math.abs(x - corner[0] - size[0] / 4) <= 2, `The guard is at ${x}.`);
});

test("a modded unit with no art is named, placed and commanded", async (t) => {
  const pack = packWith("scenarios/sandbox.json", (file) => {
    file.pieces = { "ash-moth": { like: "guard" } };
    file.text = { pieces: { "ash-moth": { name: "Ash moth", about: "Drawn to lamps." } } };
  });
  const window = await signIn(t, await startServer(t, { args: ["--pack", pack] }), "Ada");
  await play(window, "Sandbox");
  const [q, r] = window.shown.pieces.find(({ kind }) => kind === "guard").at;
  await window.perform({ do: "place", kind: "ash-moth", tile: [q - 1, r] });
  const moth = () => window.shown.pieces.find(({ kind }) => kind === "ash-moth");
  await window.select(moth().id);
  await window.sees(/^Drawn to lamps\.$/);
  await window.click("Guard a tile");
  await window.clickTile([q - 2, r]);
  await window.sees(/^On guard$/);
  await window.press("Return");
  assert.deepEqual(moth().at, [q - 2, r]);
});
