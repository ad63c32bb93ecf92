/** The standard pack's art, against the drawings and models that the client has. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { startServer } from "../e2e/harness/index.mjs";

const WITH_ICONS =
  "terrains resources recipes elements seasons cards topics actions modifiers prefabs commands";

function loadDrawings() {
  const files = [
    "game/icons",
    "scene/models/creatures",
    "scene/models/nature",
    "scene/models/structures",
  ];
  const stdin = {
    contents: files.map((file) => `export * from "./${file}";`).join(""),
    resolveDir: fileURLToPath(new URL("../../client/web/src", import.meta.url)),
  };
  const { outputFiles } = buildSync({ stdin, bundle: true, format: "esm", write: false });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

test("every entry has art that exists, and no two pieces look alike", async (t) => {
  const { iconPath, CREATURES, GEAR, SCENERY, STRUCTURES } = await loadDrawings();
  const ada = await (await startServer(t)).login();
  const { catalogue } = await ada.ok("catalogue");
  for (const section of WITH_ICONS.split(" ")) {
    for (const { id, art } of catalogue[section]) {
      assert.ok(art?.color && iconPath(art.icon), `${section}.${id} needs a colour and an icon.`);
      assert.ok(!art.scenery || SCENERY[art.scenery], `${section}.${id} has unknown scenery.`);
    }
  }
  const models = { ...CREATURES, ...STRUCTURES };
  const looks = new Map();
  for (const { id, art = {} } of catalogue.pieces) {
    const { model, annex = model, gear = [], color } = art;
    assert.ok(color && models[model] && models[annex], `pieces.${id} needs a colour and a model.`);
    assert.ok(
      gear.every((name) => GEAR[name]),
      `pieces.${id} has unknown gear.`,
    );
    const look = String([model, gear, color]);
    assert.ok(!looks.has(look), `${id} looks like ${looks.get(look)}.`);
    looks.set(look, id);
  }
});
