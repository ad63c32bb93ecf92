/** The standard pack's art, against the drawings and models that the client has. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { startServer } from "../e2e/harness/index.mjs";

const WITH_ICONS =
  "terrains resources recipes elements seasons cards topics actions modifiers prefabs commands";
/** Across a tile's radius. */
const CELLS = 24;
/** Of the area that either of two silhouettes covers. */
const MOST_OVERLAP = 0.9;

// The models ask the settings for the team's colour.
globalThis.localStorage = { getItem: () => null };

function loadDrawings() {
  const files = ["game/icons", "scene/figures"];
  const stdin = {
    contents: files.map((file) => `export * from "./${file}";`).join(""),
    resolveDir: fileURLToPath(new URL("../../client/web/src", import.meta.url)),
  };
  const { outputFiles } = buildSync({ stdin, bundle: true, format: "esm", write: false });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

test("every entry has art that exists", async (t) => {
  const { iconPath, MODELS, WORN } = await loadDrawings();
  const ada = await (await startServer(t)).login();
  const { catalogue } = await ada.ok("catalogue");
  for (const section of WITH_ICONS.split(" ")) {
    for (const { id, art } of catalogue[section]) {
      assert.ok(art?.color && iconPath(art.icon), `${section}.${id} needs a colour and an icon.`);
      assert.ok(!art.scenery || MODELS.has(art.scenery), `${section}.${id} has unknown scenery.`);
    }
  }
  for (const { id, art = {} } of catalogue.pieces) {
    const { model, annex = model, gear = [], color } = art;
    assert.ok(
      color && MODELS.has(model) && MODELS.has(annex),
      `pieces.${id} needs a colour and a model.`,
    );
    assert.ok(
      gear.every((name) => WORN[name]),
      `pieces.${id} has unknown gear.`,
    );
  }
});

/** The cells of a grid that a model covers, seen from the side and from above as the camera is. */
function silhouetteOf(model, size) {
  const points = model.getAttribute("position");
  const cells = new Set();
  const flat = (i) =>
    [points.getX(i), points.getY(i) * 0.77 - points.getZ(i) * 0.64].map((n) => n * size * CELLS);
  for (let i = 0; i < points.count; i += 3) {
    const corners = [i, i + 1, i + 2].map(flat);
    const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
    for (let x = Math.ceil(Math.min(...xs)); x <= Math.max(...xs); x++) {
      for (let y = Math.ceil(Math.min(...ys)); y <= Math.max(...ys); y++) {
        const sides = corners.map(([ax, ay], n) => {
          const [bx, by] = corners[(n + 1) % 3];
          return (bx - ax) * (y - ay) - (by - ay) * (x - ax);
        });
        if (sides.every((side) => side >= 0)) cells.add(x * 1000 + y);
      }
    }
  }
  return cells;
}

test("each unit and building has a silhouette of its own", async (t) => {
  const { bodyOf, sizeOf } = await loadDrawings();
  const ada = await (await startServer(t)).login();
  const { pieces } = (await ada.ok("catalogue")).catalogue;
  const shapes = pieces
    .filter((kind) => kind.class !== "prop")
    .map((kind) => [kind.id, silhouetteOf(bodyOf(kind, 0), sizeOf(kind))]);
  const alike = shapes.flatMap(([id, cells], i) =>
    shapes.slice(0, i).flatMap(([other, others]) => {
      const shared = [...cells].filter((cell) => others.has(cell)).length;
      const overlap = shared / (cells.size + others.size - shared);
      return overlap <= MOST_OVERLAP ? [] : [`${id} and ${other}: ${overlap.toFixed(2)}`];
    }),
  );
  assert.deepEqual(alike, []);
});
