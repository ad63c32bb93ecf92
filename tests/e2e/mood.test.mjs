/** What the browser client's music is told, as a colony that does nothing is overrun. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";
import { scratchFolder, startServer } from "./harness/index.mjs";

/** The client's own modules, which need no page. */
async function importGame() {
  const modules = ["catalogue", "colony", "mood", "view"];
  const outfile = join(scratchFolder(), "game.mjs");
  const stdin = {
    contents: modules.map((name) => `export * from "./${name}";`).join("\n"),
    resolveDir: fileURLToPath(new URL("../../client/web/src/game", import.meta.url)),
  };
  await build({ stdin, outfile, bundle: true, format: "esm" });
  return import(pathToFileURL(outfile));
}

test("danger rises with the wave, and the colony fails before it falls", async (t) => {
  const { Catalogue, Colony, moodOf, View } = await importGame();
  const ada = await (await startServer(t)).login("Ada");
  await ada.start({ scenario: "year", seed: "mood" });
  const catalogue = new Catalogue((await ada.ok("catalogue")).catalogue);
  while (!ada.over) {
    await ada.command({ do: "end_turn" });
    await ada.settle();
  }

  const changes = ada.received.filter(({ t: type }) => type === "snapshot" || type === "delta");
  const view = new View(...changes[0].size);
  const colony = new Colony({ view }, { seat: 0, team: 0, scenario: "year" }, catalogue);
  const moods = changes.map((change) => {
    view.apply(change);
    return moodOf(colony);
  });
  const inOrderOfComing = (name) => [...new Set(moods.map((mood) => mood[name]))];

  const calm = { channel: undefined, season: "spring", night: false, danger: 0, failing: 0 };
  assert.deepEqual(moods[0], calm);
  assert.deepEqual(inOrderOfComing("danger").slice(0, 4), [0, 25, 50, 75]);
  assert.deepEqual(inOrderOfComing("night"), [false, true]);
  assert.ok(moods.some(({ failing }) => failing > 0.3 && failing < 1));
  assert.equal(moods.at(-1).failing, 1);
});
