/** The settings screen: language, keys and sound, and that a browser keeps them. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { startServer } from "../e2e/harness/index.mjs";
import { openPlayer } from "./player.mjs";

/** Keeps each audio context and counts the oscillators, so that a test can ask about them. */
function watchAudio() {
  const spied = (Base, made) =>
    new Proxy(Base, { construct: (_, args) => made[made.push(new Base(...args)) - 1] });
  globalThis.made = { contexts: [], tones: [] };
  globalThis.AudioContext = spied(AudioContext, made.contexts);
  globalThis.OscillatorNode = spied(OscillatorNode, made.tones);
}

test("settings", async (t) => {
  const server = await startServer(t);
  const storage = { "skep.settings.musicVolume": "loud", "skep.keys": "{" };
  const ada = await openPlayer(t, server.url, { storage });
  const { page } = ada;
  const dialog = page.locator("dialog.settings");
  const inDialog = (name) => dialog.getByRole("button", { name, exact: true });
  const sees = (text) => page.getByText(text).first().waitFor({ state: "attached" });
  const turn = async () => (await ada.game()).turn;
  const closeDialogs = async () => {
    while ((await page.locator("dialog[open]").count()) > 0) await page.keyboard.press("Escape");
  };
  /** From a match, by its menu. */
  const openSettings = async (title) => {
    await page.keyboard.press("F1");
    await ada.button(title).click();
  };

  await t.test("the lobby, its scenarios and a refusal are in the language chosen", async () => {
    await ada.button("Settings").click();
    await dialog.getByLabel("Language").selectOption("de");
    assert.equal(await page.locator("html").getAttribute("lang"), "de");
    for (const tab of await dialog.locator("nav button").all()) {
      await tab.click();
      assert.doesNotMatch(await dialog.innerText(), /\b[a-z]+\.[a-zA-Z]+\b/, "A key is on show.");
    }
    await closeDialogs();
    const name = page.getByRole("textbox").first();
    await name.fill("A\u202eda");
    await page.locator("[data-enter]").click();
    await sees(/^Das geht nicht als Name\. \(.*U\+202E/);
    await name.fill("Ada");
    await page.locator("[data-enter]").click();
    await sees("Die erste Welle");
    await page.reload();
    await sees("Die erste Welle");
    await ada.button("Einstellungen").click();
    await dialog.getByLabel("Sprache").selectOption("en");
    await closeDialogs();
    await sees("The first wave");
  });

  await t.test("a match changes its language while it runs", async () => {
    await ada.start("year", { Seed: "words" });
    await ada.press("b");
    const locked = async () => {
      await page.locator("[data-cmd][aria-disabled=true]").last().hover();
      return page.locator(".tip:popover-open").innerText();
    };
    assert.match(await locked(), /That needs the research “[A-Z]/);
    await openSettings("Settings");
    await dialog.getByLabel("Language").selectOption("de");
    await closeDialogs();
    await sees("Wachspresse");
    assert.match(await locked(), /Dafür fehlt die Forschung „[A-Z]/);
    await openSettings("Einstellungen");
    await dialog.getByLabel("Sprache").selectOption("en");
    await sees("Wax press");
  });

  await t.test("a key that is rebound acts, its old one does not, and both are kept", async () => {
    await inDialog("Keys").click();
    await inDialog("End the turn: Enter").click();
    await page.keyboard.press("b");
    await sees("“Build” had that key, and is now on Enter.");
    await page.reload();
    await ada.settle();
    await ada.press("Enter");
    assert.equal(await turn(), 1);
    assert.equal(await page.locator('[data-drawer~="build"][aria-expanded=true]').count(), 1);
    await ada.press("b");
    assert.equal(await turn(), 2);

    await openSettings("Settings");
    await inDialog("Keys").click();
    await inDialog("Reset this page").click();
    await inDialog("Really reset?").click();
    await inDialog("End the turn: Enter").waitFor();
  });

  await t.test("turning the volume up starts the music, and leaving stops it", async () => {
    await page.evaluate(watchAudio);
    await inDialog("Sound").click();
    assert.equal(await dialog.getByLabel("Music").inputValue(), "60");
    await dialog.getByLabel("Effects").fill("0");
    assert.equal(await page.evaluate(() => made.contexts.length), 0);
    await dialog.getByLabel("Overall volume").fill("50");
    await page.waitForFunction(() => made.tones.length > 0);
    await page.evaluate(() => Object.assign(location, { hash: "" }));
    await page.waitForFunction(() => made.contexts.every(({ state }) => state === "closed"));
  });
});
