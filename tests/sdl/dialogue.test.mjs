/** A conversation in skep-sdl. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { FERRY, packPlus } from "../e2e/harness/dialogue.mjs";
import { startServer } from "../e2e/harness/index.mjs";
import { signIn } from "./window.mjs";

test("a conversation shows its text and options, and can be left for later", async (t) => {
  const server = await startServer(t, { args: ["--pack", packPlus(FERRY)] });
  const window = await signIn(t, server, "Ada");
  await window.click("The ferry");
  await window.click("Play");
  await window.sees(/asleep in a walnut shell/);
  await window.press("Return");
  await window.sees(/^Mabel$/);
  await window.press("1");
  await window.sees(/the squirrel/);
  assert.ok(!window.texts.includes("Is this your boat?"));
  await window.press("Escape");
  await window.click("Back to the conversation");
  await window.click("Another time.");
  await window.until("its end", () => !window.texts.includes("Mabel"));
  assert.ok(!window.texts.includes("Back to the conversation"));
});
