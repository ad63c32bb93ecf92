/** The standard hub's letters, kitchen, shop and altar in skep-sdl. */
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { secondMorning } from "../e2e/harness/home.mjs";
import { scratchFolder } from "../e2e/harness/index.mjs";
import { hex } from "../e2e/harness/keys.mjs";
import { openWindow } from "./window.mjs";

test("a letter is read, a meal begun, honey ordered and a bargain struck", async (t) => {
  const { server, identity } = await secondMorning(t);
  const key = join(scratchFolder(), "key");
  writeFileSync(key, hex(identity.seed), { mode: 0o600 });
  const window = await openWindow(t, ["--key", key, server.url]);
  await window.type("Ada");
  await window.press("Return");
  await window.click("Continue: The Long Winter");
  await window.sees(/^A purse: Still sealed$/);
  await window.perform({ do: "read", letter: "purse" });
  await window.sees(/^Here is 50 /);
  await window.press("Return");

  await window.perform({ do: "add", ingredient: "pignut" });
  await window.perform({ do: "cook", chore: "chop" });
  await window.press("1");
  await window.sees(/^Chop: 2\/4$/);
  await window.press("Escape");
  await window.perform({ do: "buy", ware: "honey-crate" });
  await window.sees(/^A crate of honey: Comes tomorrow$/);

  await window.choose({ do: "bargain", bargain: "thistledown" });
  await window.sees(/throws you just as far/);
  await window.press("Return");
  await window.click("Sleep");
  await window.sees(/^Honey sent home: 20 of 120$/);
  assert.ok(window.texts.includes("Thistledown"));
  assert.equal(window.shown.cuts, 0);
});
