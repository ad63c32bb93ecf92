/** What the page costs: its download, its draw calls on a large map, and its frames while hidden. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { packWith, startServer } from "../e2e/harness/index.mjs";
import { openPlayer } from "./player.mjs";
import { camera, expectBoard, locate, openSandbox } from "./scene.mjs";

const SIDES = [100, 700];
const MOST_RATIO = 1.5;
const MOST_BYTES = 500_000;

/** Land from edge to edge, so that both maps are as full as they can be. */
function wideSandboxes() {
  return packWith("scenarios/sandbox.json", ({ scenarios }) => {
    const paints = [
      { terrain: "grass", height: "1 + (noise(60, 10) > 4)" },
      { terrain: "forest", outline: "noise(33, 20) + 11" },
      { terrain: "lake", height: 0, outline: "noise(41, 20) + 13" },
    ];
    for (const side of SIDES)
      scenarios[`side-${side}`] = { like: "sandbox", map: { width: side, height: side, paints } };
  });
}

/** Of a frame in which the ground is drawn, once all the chunks in view are built. */
async function tally(ada) {
  await camera(ada);
  await expectBoard(ada, ({ board }) => !board.terrain.unfinished);
  return ada.see(async (board) => {
    const { frames } = board.stage.tally;
    board.steer((rig) => rig.pan(0.001, 0));
    while (board.stage.tally.frames === frames) await new Promise(requestAnimationFrame);
    return { ...board.stage.tally };
  });
}

test("a map of 700 x 700 costs a frame no more than one of 100 x 100, and fits the overview", async (t) => {
  const server = await startServer(t, { args: ["--pack", wideSandboxes()] });
  const tallies = [];
  for (const side of SIDES) {
    const options = { scenario: `side-${side}`, name: `Ada ${side}` };
    const { ada } = await openSandbox(t, server, () => [], options);
    assert.equal((await ada.game()).revealed, 1);
    const zooms = [];
    for (const presses of [0, 3, 3]) {
      for (let i = 0; i < presses; i++) await ada.press("-");
      zooms.push(await tally(ada));
    }
    await ada.press("m");
    tallies.push([...zooms, await tally(ada)]);
    const { width, height } = ada.page.viewportSize();
    for (const corner of [0, 1, 2, 3].map((i) => [(i % 2) * (side - 1), (i >> 1) * (side - 1)])) {
      const { x, y } = await locate(ada, corner);
      assert.ok(x > 0 && x < width && y > 0 && y < height, `${corner} is off the screen.`);
    }
    await ada.page.close();
  }
  const [small, large] = tallies;
  for (const [zoom, frame] of large.entries()) {
    for (const cost of ["calls", "triangles"]) {
      const figures = `${cost} at zoom ${zoom}: ${small[zoom][cost]} and ${frame[cost]}`;
      t.diagnostic(figures);
      assert.ok(frame[cost] > 0 && frame[cost] <= small[zoom][cost] * MOST_RATIO, figures);
    }
  }
});

test("the page is small and from one host, and draws nothing while it is hidden", async (t) => {
  const server = await startServer(t);
  const { ada } = await openSandbox(t, server, () => [], { motion: true });
  const loaded = await ada.page.evaluate(() =>
    ["navigation", "resource"].flatMap((type) =>
      performance.getEntriesByType(type).map(({ name }) => name),
    ),
  );
  assert.ok(loaded.some((url) => /\.js/.test(url)));
  let bytes = 0;
  for (const url of loaded) {
    assert.ok(url.startsWith(server.url), url);
    bytes += gzipSync(await (await fetch(url)).arrayBuffer()).length;
  }
  t.diagnostic(`${bytes} bytes compressed`);
  assert.ok(bytes <= MOST_BYTES, `${bytes} bytes`);

  // Headless Chromium hides no page. This one still gets its animation frames, which is the harder case.
  const hide = (hidden) =>
    ada.see(({ stage }, value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
      return stage.tally.frames;
    }, hidden);
  const frames = await hide(true);
  await ada.press("Enter");
  assert.equal((await ada.game()).turn, 2);
  await camera(ada);
  assert.equal(await hide(false), frames);
  await expectBoard(ada, ({ board, frames }) => board.stage.tally.frames > frames, { frames });
});

test("a browser without WebGL is told so", async (t) => {
  const server = await startServer(t);
  const ada = await openPlayer(t, server.url, { name: "Ada", flags: ["--disable-3d-apis"] });
  await ada.launch("first-wave");
  await ada.page.getByText(/needs WebGL 2/).waitFor();
});
