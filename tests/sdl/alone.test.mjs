/** One player in skep-sdl, against a real server. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { isDeepStrictEqual } from "node:util";
import {
  Identity,
  run,
  scratchFolder,
  simulate,
  simulateWin,
  startServer,
} from "../e2e/harness/index.mjs";
import { openWindow, signIn } from "./window.mjs";

function identityOf(window) {
  const seed = readFileSync(join(window.home, ".config/skep/key"), "utf8");
  return new Identity(Buffer.from(seed.trim(), "hex"));
}

test("a newcomer wins first-wave by clicks and keys, and is on the board", async (t) => {
  const server = await startServer(t);
  const { body } = await simulateWin();
  const window = await signIn(t, server, "Ada");
  await window.type(body.seed);
  await window.click("Play");
  await window.sees(/^Turn 1$/);
  for (const [, cmd] of body.commands) await window.perform(cmd);

  await window.sees(/^Victory$/);
  await window.click("Submit the score");
  await window.sees(/You are number 1 /);
  const { entries } = await server.board("first-wave", { seed: body.seed });
  const { turns, score } = body.result;
  assert.deepEqual(
    entries.map((entry) => [entry.name, entry.turns, entry.score]),
    [["Ada", turns, score]],
  );
});

test("a blind seed is checked against its commitment, and a daily's stays sealed", async (t) => {
  const server = await startServer(t, { clock: "2031-03-04T12:00Z" });
  const window = await signIn(t, server, "Ada");
  for (const [kind, sentence] of [
    ["Blind", /seed is the one that the server/],
    ["Daily", /stays sealed/],
  ]) {
    await window.click(kind);
    await window.click("Play");
    await window.sees(/^Turn 1$/);
    for (const label of ["Menu", "Resign", "Confirm"]) await window.click(label);
    await window.sees(sentence);
    await window.click("Back to the lobby");
  }
  for (const label of ["Daily", "Play"]) await window.click(label);
  await window.sees(/one attempt at each/);
});

test("a click on a foe shows the odds, and then strikes", async (t) => {
  const server = await startServer(t);
  const { body } = await simulate({ scenario: "breakout" });
  const window = await signIn(t, server, "Ada");
  await window.click("Breakout");
  await window.type(body.seed);
  await window.click("Play");
  await window.sees(/^Turn 1$/);
  const foeAt = (tile) =>
    window.shown.pieces.some(({ seat, at }) => seat < 0 && isDeepStrictEqual(at, tile));
  for (const [, cmd] of body.commands) {
    if (cmd.do !== "act" || !foeAt(cmd.tile)) {
      await window.perform(cmd);
      continue;
    }
    await window.select(cmd.piece);
    const points = await window.sees(/^Action points: /);
    await window.pointAt(cmd.tile);
    await window.sees(/^\d+% · \d+/);
    await window.clickTile(cmd.tile);
    assert.notEqual(await window.sees(/^Action points: /), points);
    await window.sees(/ took \d+ damage| fell\./);
    return;
  }
  assert.fail("The bot never fought.");
});

test("a turn that is ended while the server is down is played once it is back", async (t) => {
  const server = await startServer(t);
  const window = await signIn(t, server, "Ada");
  await window.click("Play");
  await window.sees(/^Turn 1$/);
  await window.press("Return");
  await window.sees(/^Turn 2$/);

  await server.kill();
  await window.sees(/^Reconnecting/);
  await window.press("Return");
  await window.sees(/Your last command is kept/);
  await server.start();
  await window.sees(/^Turn 3$/);

  const twin = await server.login("Ada", identityOf(window));
  const [{ match }] = (await twin.ok("list")).matches;
  assert.equal((await twin.join(match)).seq, 2);
  await window.sees(/joined this match from somewhere else/);
});

test("the next start knows the player, and a resigned match is not ranked", async (t) => {
  const server = await startServer(t);
  const first = await signIn(t, server, "Ada");
  await first.click("Play");
  await first.sees(/^Turn 1$/);
  await first.press("f");
  await first.sees(/^Turn ([3-9]|1\d)$/);
  await first.close();

  const second = await openWindow(t, [server.url], { home: first.home });
  await second.click(await second.sees(/^Resume: /));
  await second.click("Menu");
  await second.click("Resign");
  await second.click("Confirm");
  await second.sees(/^Defeat$/);
  await second.click("Submit the score");
  await second.sees(/This run is not ranked/);
});

test("a missing name and a dead invitation are explained", async (t) => {
  const server = await startServer(t);
  const window = await openWindow(t, [`${server.url}#match=0123456789abcdef`]);
  await window.press("Return");
  await window.sees(/name.* 24 /);
  await window.type("Ada");
  await window.press("Return");
  await window.sees(/^Cannot join the match$/);
  await window.click("Back to the lobby");
  await window.sees(/^Playing as Ada/);
});

test("a taken name is explained, and markup and quotes in a name stay text", async (t) => {
  const server = await startServer(t);
  await server.login("Maya");
  const window = await openWindow(t, [server.url]);
  await window.type("MAYA");
  await window.press("Return");
  await window.sees(/Another player is called "Maya"/);
  for (const _ of "MAYA") await window.press("BackSpace");
  await window.type(`<b>"%s'`);
  await window.press("Return");
  await window.sees(/^Playing as <b>"%s'/);
});

test("with no display it says so", async () => {
  const env = { DISPLAY: "", WAYLAND_DISPLAY: "", SDL_VIDEODRIVER: "x11" };
  const home = { HOME: scratchFolder(), XDG_CONFIG_HOME: "" };
  const { status, stderr } = await run("skep-sdl", [], { env: { ...env, ...home } });
  assert.equal(status, 1);
  assert.match(stderr, /Cannot open a window/);
});

test("an invitation leads into a private lobby, where the player says that they are ready", async (t) => {
  const server = await startServer(t);
  const bob = await server.login("Bob");
  const terms = { scenario: "year", kind: "casual", seats: 3, lobby: true, private: true };
  const { match, invite } = await bob.ok("create", terms);
  await bob.ok("join", { match, invite });
  await bob.ok("sit", { seat: 2 });
  await bob.ok("bot", { seat: 0, bot: "weak" });
  const window = await openWindow(t, [`${server.url}#match=${match}&invite=${invite}`]);
  await window.type("Ada");
  await window.press("Return");
  await window.sees(/^I am ready$/);
  await window.click("I am ready");
  await bob.next("roster", ({ seats }) => seats[1]?.ready);
  await bob.ok("bot", { seat: 0, bot: null });
  await bob.ok("start");
  await window.sees(/^Ada: playing$/);
  await window.press("Return");
  await bob.next("clock", ({ awaited }) => String(awaited) === "1");
  await bob.ok("remove", { seat: 0 });
  await window.sees(/its host has removed you/);
});
