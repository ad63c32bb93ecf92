/** The board under fingers, on a phone. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { startServer } from "../e2e/harness/index.mjs";
import { assertNear, camera, locate, marked, near, openSandbox } from "./scene.mjs";

test("a phone plays by touch", async (t) => {
  const { ada, spot } = await openSandbox(
    t,
    await startServer(t),
    (at) => [{ do: "place", kind: "darter", tile: near(at, -1, 1) }],
    { touch: true, viewport: { width: 390, height: 844 } },
  );
  const screen = await ada.page.context().newCDPSession(ada.page);
  const touch = (type, ...fingers) =>
    screen.send("Input.dispatchTouchEvent", {
      type: `touch${type}`,
      touchPoints: fingers.map((finger, id) => ({ ...finger, id })),
    });
  const tap = async (tile) => {
    await camera(ada);
    const { x, y } = await locate(ada, tile);
    await ada.page.touchscreen.tap(x, y);
    await ada.settle();
  };
  const [darter] = await ada.pieces("darter");

  await t.test("a long press explains, and does nothing", async () => {
    await touch("Start", await locate(ada, darter.at));
    const about = await ada.read(({ catalogue }) => catalogue.find("pieces", "darter").about);
    await ada.page.locator(".cursor", { hasText: about }).waitFor();
    await touch("End");
    await ada.settle();
    assert.equal(await ada.page.locator(".selection").count(), 0);
  });

  await t.test("a tap previews, and a second on the same tile confirms", async () => {
    await tap(darter.at);
    await tap(near(spot, -1, 0));
    await tap(spot);
    assert.deepEqual(await marked(ada, "path"), [spot]);
    await ada.page.locator(".cursor", { hasText: "Tap again" }).waitFor();
    assert.deepEqual(ada.accepted, []);
    await tap(spot);
    assert.deepEqual(ada.accepted, [{ do: "move", piece: darter.id, tile: spot }]);
  });

  await t.test("a drag keeps the ground under the finger", async () => {
    await camera(ada);
    const from = await locate(ada, spot);
    const to = { x: from.x - 60, y: from.y + 50 };
    await touch("Start", from);
    await touch("Move", to);
    await touch("End");
    await camera(ada);
    const { x, y } = await locate(ada, spot);
    assertNear(x, to.x, 5);
    assertNear(y, to.y, 5);
  });

  await t.test("fingers that part to twice the span halve the distance", async () => {
    const before = await camera(ada);
    await touch("Start", { x: 160, y: 380 }, { x: 230, y: 380 });
    await touch("Move", { x: 125, y: 380 }, { x: 265, y: 380 });
    await touch("End");
    assertNear((await camera(ada)).distance, before.distance / 2, 0.1);
    assert.equal(ada.accepted.length, 1);
  });
});
