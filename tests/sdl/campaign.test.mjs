/** A campaign in skep-sdl. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { errandsPack } from "../e2e/harness/campaign.mjs";
import { startServer } from "../e2e/harness/index.mjs";
import { signIn } from "./window.mjs";

test("a campaign is played to an ending, left in a mission, taken up, and deleted", async (t) => {
  const server = await startServer(t, { args: ["--pack", errandsPack()] });
  const window = await signIn(t, server, "Ada");
  const setOut = async () => {
    await window.press("Return");
    await window.sees(/Last a turn/);
  };
  const winAndGoHome = async () => {
    await window.sees(/Last a turn/);
    await window.press("Return");
    await window.click("Go home");
    await window.sees(/^Done: /);
  };
  const leave = async () => {
    await window.click("Menu");
    await window.click("Back to the lobby");
  };

  await window.click("Errands");
  await window.sees(/^Day 1$/);
  await window.perform({ do: "plan", quest: "fetch" });
  await window.perform({ do: "land_at", landing: "near-rocks" });
  await window.perform({ do: "excuse", crew: "deckhand" });
  await window.perform({ do: "enlist", crew: "mate" });
  await window.sees(/Near rocks/);
  await setOut();
  assert.deepEqual(window.shown.pieces.map(({ kind }) => kind).sort(), ["captain", "mate"]);
  await winAndGoHome();
  await window.perform({ do: "read", letter: "thanks" });
  await window.sees(/^Spend your 8 gold well\.$/);
  await window.press("Escape");
  await window.perform({ do: "revive", crew: "sleeper" });
  await window.perform({ do: "plan", quest: "go-north" });
  await setOut();
  await leave();
  await window.click("Continue: Errands");
  await winAndGoHome();
  await window.perform({ do: "conclude", ending: "northward" });
  await window.sees(/The story has ended: Northward/);
  assert.equal(window.shown.cuts, 0);

  await leave();
  await window.click("Delete");
  await window.click("Delete for good?");
  await window.until("no slot", () => !window.texts.includes("Continue: Errands"));
});
