/** skep-sdl's settings, languages, keys and window. */
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { startModerated } from "../e2e/harness/admin.mjs";
import { run, scratchFolder, startServer } from "../e2e/harness/index.mjs";
import { openWindow, signIn } from "./window.mjs";

/** No text is broken, is a key of the catalogue or an id, or has a blank left in it. */
function assertReadable(window) {
  assert.equal(window.shown.cuts, 0, window.texts.join("\n"));
  for (const text of window.texts) assert.doesNotMatch(text, /^[a-z]+([._-]\w+)+$|\{\w+\}/);
}

test("the first start writes a file of settings, and a fault in it is named and kept", async () => {
  const env = { XDG_CONFIG_HOME: scratchFolder() };
  const path = join(env.XDG_CONFIG_HOME, "skep/sdl.ini");
  const first = await run("skep-sdl", ["--show-settings"], { env });
  assert.equal(readFileSync(path, "utf8"), first.stdout);

  const edited = first.stdout.replace("# build = B", "build = Bee");
  writeFileSync(path, edited);
  const second = await run("skep-sdl", [], { env });
  assert.equal(second.status, 1);
  assert.match(second.stderr, /sdl\.ini:\d+: build takes keys such as .* "Bee"/);
  assert.equal(readFileSync(path, "utf8"), edited);
});

test("it says that the server cannot be reached, and goes on once it can", async (t) => {
  const server = await startServer(t);
  await server.kill();
  const window = await openWindow(t, [server.url]);
  await window.type("Ada");
  await window.press("Return");
  await window.sees(/^Cannot reach a Skep server at 127.0.0.1:\d+ \(nothing takes the connection/);
  await window.sees(/^Still trying/);
  await server.start();
  await window.sees(/^Playing as Ada/);
});

test("a German locale gives German throughout, and all fits the smallest window", async (t) => {
  const { server, admin } = await startModerated(t);
  const window = await signIn(t, server, "Ada", { env: { LC_ALL: "de_DE.UTF-8" } });
  await window.resize(800, 600);
  await window.sees(/^Die erste Welle$/);
  assertReadable(window);
  await window.press("Return");
  await window.sees(/^Runde 1$/);
  const [, top] = window.shown.corner;
  await admin("mute", "Ada", "Pst");
  await window.sees(/^Ein Admin .*: Pst$/);
  assert.ok(window.shown.corner[1] > top, "The notice covers the game.");
  assertReadable(window);

  for (const key of ["F1", "Escape", "b", "1"]) {
    await window.press(key);
    assertReadable(window);
  }
  await window.pointAt(window.shown.pieces.find(({ kind }) => kind === "hive").at);
  await window.sees(/^Dieses Feld ist belegt: Stock/);
});

test("the keys alone build and end a turn, as the file binds them", async (t) => {
  const server = await startServer(t);
  const settings = "reduced-motion = true\n[keys]\nbuild = K\nend-turn = E";
  const window = await signIn(t, server, "Ada", { settings });
  const focused = () => window.shown.items.find((item) => item.focused)?.text;
  for (const key of ["Tab", "Tab", "space"]) await window.press(key);
  assert.equal(focused(), "The year");
  await window.press("Escape");
  await window.press("Return");
  await window.sees(/^Turn 1$/);
  assert.equal(window.shown.items.find(({ opens }) => opens === "build").key, "K");

  const before = window.shown.pieces.length;
  for (const key of ["b", "Return", "Left"]) await window.press(key);
  for (let steps = 0; window.shown.pieces.length === before; steps++) {
    assert.ok(steps < 6, window.texts.join("\n"));
    for (const key of ["k", "1", "Left", "space"]) await window.press(key);
  }
  assert.deepEqual(window.shown.pieces.at(-1).at, window.shown.pointed);
  await window.sees(/^Turn 1$/);
  await window.press("e");
  await window.sees(/^Turn 2$/);
});

test("a scale of 200 doubles the dots, clicks still land, and a small window lowers it", async (t) => {
  const server = await startServer(t);
  const settings = "reduced-motion = true\nscale = 200\nwidth = 800\nheight = 600";
  const window = await signIn(t, server, "Ada", { settings, screen: "1600x1200" });
  assert.deepEqual([window.shown.scale, window.shown.window], [200, [800, 600]]);
  await window.click("Play");
  await window.sees(/^Turn 1$/);
  await window.select(window.shown.pieces.find(({ kind }) => kind === "queen").id);
  await window.resize(1200, 900);
  assert.deepEqual([window.shown.scale, window.shown.window], [150, [800, 600]]);
});

test("a match with a timer shows the time that is left", async (t) => {
  const server = await startServer(t);
  const bob = await server.login("Bob");
  const terms = { scenario: "year", kind: "casual", seats: 2, timer: { phase: 600 } };
  const { match } = await bob.ok("create", terms);
  await bob.ok("join", { match });
  const window = await signIn(t, server, "Ada");
  await window.click("Join: The year");
  await window.sees(/^(10:00|9:\d\d)$/);
});
