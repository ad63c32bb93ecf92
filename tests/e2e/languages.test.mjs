/** What the server gives a client that speaks another language: the pack's text, and reasons. */
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratchFolder, skepd, startServer } from "./harness/index.mjs";

const byId = (entries, wanted) => entries.find(({ id }) => id === wanted);

test("a translation is served under any form of its tag, and its gaps are filled", async (t) => {
  const folder = scratchFolder();
  await skepd("export-pack", folder);
  const { hash } = (await skepd("check", folder, "--json")).json;
  const fr = {
    pieces: { guard: { name: "Garde", about: "" } },
    scenarios: { year: { name: "L’année" } },
  };
  writeFileSync(join(folder, "fr.json"), JSON.stringify({ translations: { fr } }));
  const checked = (await skepd("check", folder, "--json")).json;
  assert.deepEqual([checked.valid, checked.hash], [true, hash]);
  assert.ok(checked.untranslated.includes("translations.fr.pieces.guard.about"));
  assert.ok(!checked.untranslated.includes("translations.fr.pieces.guard.name"));

  const server = await startServer(t, { args: ["--pack", folder] });
  const ada = await server.login("Ada");
  const guardIn = async (language) =>
    byId((await ada.ok("catalogue", { language })).catalogue.pieces, "guard");
  const own = await guardIn("en");
  for (const tag of ["fr", "FR", "fr-CA", "fr_FR.UTF-8"])
    assert.deepEqual(await guardIn(tag), { ...own, name: "Garde" }, tag);
  for (const tag of ["", "f", "fry", "xx"]) assert.deepEqual(await guardIn(tag), own, tag);
  await ada.refused("catalogue", { language: 7 }, "malformed", /"language", as text/);

  const { scenarios } = (await server.fetch("/api/scenarios?language=fr")).json;
  assert.equal(byId(scenarios, "year").name, "L’année");
  assert.deepEqual((await ada.ok("scenarios", { language: "fr" })).scenarios, scenarios);
});

test("a refusal has its reason and values, in a menu, an error and over HTTP", async (t) => {
  const server = await startServer(t);
  const ada = await server.login("Ada");
  await ada.start({ scenario: "year", kind: "casual", seed: "words" });
  const { offers } = await ada.ok("menu");
  const { refusal } = offers.find((offer) => offer.refusal?.reason === "needs_topic");
  const [section, topic] = refusal.values.topic;
  assert.deepEqual([refusal.code, section], ["locked", "topics"]);
  assert.equal(refusal.message, `That needs the research ${topic}.`);

  const { reason, values } = await ada.refused("rename", { name: "a".repeat(30) }, "bad_name");
  assert.deepEqual([reason, values], ["name_length", { most: 24, count: 30 }]);
  assert.deepEqual((await server.fetch(`/api/runs/${"0".repeat(64)}`)).json, {
    code: "not_found",
    message: "There is no run with that id.",
    reason: "no_run",
    values: {},
  });
});

test("the catalogue's sound has its defaults filled in, and its tunes read", async (t) => {
  const folder = scratchFolder();
  await skepd("export-pack", folder);
  const mine = { event: "won", voice: "bell", notes: "C4 - | . F#3+Bb5 -" };
  writeFileSync(join(folder, "mine.json"), JSON.stringify({ sound: { cues: { mine } } }));
  const ada = await (await startServer(t, { args: ["--pack", folder] })).login("Ada");
  const { sound } = (await ada.ok("catalogue")).catalogue;
  const notes = [
    [0, 2, 60],
    [3, 2, 54],
    [3, 2, 82],
  ];
  const defaults = { side: "any", step: 90, vary: 0, volume: 50 };
  assert.deepEqual(byId(sound.cues, "mine"), { id: "mine", ...mine, ...defaults, steps: 5, notes });
});
