/** Portals and the grapple, by clicks in a sandbox. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { startServer } from "../e2e/harness/index.mjs";
import { openPlayer } from "./player.mjs";

test("a grapple is previewed through two portals, and reels a wasp back", async (t) => {
  const server = await startServer(t);
  const editor = await server.login("Ada");
  const match = await editor.start({ scenario: "sandbox", seed: "ropes" });
  for (const cmd of [
    { do: "shape", terrain: "grass", text: "circle(0, 0, 100)" },
    { do: "paint", terrain: "rock", tile: [28, 19] },
    { do: "paint", terrain: "rock", tile: [26, 16] },
    { do: "place", kind: "hornet", tile: [26, 19] },
    { do: "place_foe", kind: "raider", tile: [26, 18] },
  ])
    await editor.command(cmd);
  const ada = await openPlayer(t, `${server.url}#match=${match}`, {
    identity: editor.identity,
    name: "Ada",
  });
  await ada.settle();
  const [{ id: piece }] = await ada.pieces("hornet");
  await ada.perform({ do: "act", piece, action: "portal", tile: [28, 19] });
  await ada.perform({ do: "act", piece, action: "portal", tile: [26, 16] });

  await ada.click(ada.page.locator(`[data-cmd*='"grapple"']`));
  await ada.point([28, 19]);
  await ada.settle();
  const path = await ada.see(({ marks }) => marks.painting.filter(([style]) => style === "path"));
  assert.deepEqual(path, [
    ["path", [26, 17]],
    ["path", [27, 19]],
  ]);
  await ada.clickTile([28, 19]);
  assert.deepEqual((await ada.pieces("raider"))[0].at, [27, 19]);
  await ada.page.getByText("Raider went through a portal.").first().waitFor();
});
