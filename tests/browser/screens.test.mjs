/** A first visit: the front page, the coach, each screen of a match, and the lobby after it. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { packWith, startServer } from "../e2e/harness/index.mjs";
import { audit } from "./audit.mjs";
import { openPlayer, repeatUntil } from "./player.mjs";

const RESEARCH = new URL("../../server/content/research.json", import.meta.url);
const { topics: TOPICS } = JSON.parse(readFileSync(RESEARCH, "utf8"));

const coaching = async (player) => (await player.texts(".coach"))[0];

async function tabTo({ page }, target) {
  await repeatUntil(
    () => target.evaluate((element) => element === document.activeElement),
    () => page.keyboard.press("Tab"),
  );
}

async function followCoach(ada) {
  for (const lesson of [/Welcome.*Beat every wasp/, /Look around.*WASD/]) {
    assert.match(await coaching(ada), lesson);
    await ada.click(ada.button("Got it"));
  }
  for (const name of ["Fanning comb", "Barracks", "Library"]) {
    assert.match(await coaching(ada), /Click “Build”, or press B/);
    await ada.press("b");
    assert.match(await coaching(ada), RegExp(`Click “${name}”`));
    await ada.press(await ada.page.locator(".choice.hinted kbd").textContent());
    await ada.click(ada.button("Show me"));
    await ada.press("Space");
  }
  assert.deepEqual(
    ada.accepted.map(({ kind }) => kind),
    ["fanning-comb", "barracks", "library"],
  );
  await audit(ada);
  await ada.click(ada.button("Hide the coach"));
  assert.equal(await ada.page.locator(".coach").count(), 0);
}

async function readTips(ada) {
  const unexplained = await ada.page.locator(".hud").evaluate((hud) => {
    const texts = document.createTreeWalker(hud, NodeFilter.SHOW_TEXT);
    const found = [];
    while (texts.nextNode()) {
      const { data, parentElement } = texts.currentNode;
      if (/\d/.test(data) && !parentElement.closest("[aria-describedby], .cursor"))
        found.push(data);
    }
    return found;
  });
  assert.deepEqual(unexplained, []);
  await ada.page.locator("[data-resource=wax]").hover();
  assert.match((await ada.texts(".tip:popover-open"))[0], /^Wax.*You have 20, and room for 60/);
}

async function research(ada) {
  await ada.press("l");
  const boxes = await ada.page
    .locator("[data-topic]")
    .evaluateAll((all) =>
      all.map((topic) => [topic.dataset.topic, topic.getBoundingClientRect().toJSON()]),
    );
  const box = Object.fromEntries(boxes);
  assert.deepEqual(Object.keys(box).sort(), Object.keys(TOPICS).sort());
  assert.equal(new Set(boxes.map(([, { x, y }]) => `${x} ${y}`)).size, boxes.length);
  for (const [id, { needs = [] }] of Object.entries(TOPICS)) {
    for (const need of [needs].flat()) {
      assert.ok(box[need].right < box[id].left, `${need} is not to the left of ${id}.`);
      assert.equal(await ada.page.locator(`[data-line="${need} ${id}"]`).count(), 1);
    }
  }

  const topic = ada.page.locator(".topic.open").first();
  const id = await topic.getAttribute("data-topic");
  await tabTo(ada, topic);
  assert.match((await ada.texts(".details"))[0], /Ready to start.*Takes \d+ work/);
  await ada.press("Enter");
  assert.deepEqual(ada.accepted.at(-1), { do: "research", topic: id });
  await ada.page.locator(`.queued[data-topic="${id}"]`).waitFor();
  await audit(ada);
  await ada.press("l");
}

async function setJobs(ada) {
  const [post] = await ada.pieces("forage-post");
  await ada.press("j");
  const row = ada.page.locator(`[data-workplace="${post.id}"]`);
  await tabTo(ada, row.getByRole("button", { name: "1", exact: true }));
  await ada.press("Enter");
  assert.deepEqual(ada.accepted.at(-1), { do: "staff", piece: post.id, count: 1 });
  assert.match(await row.textContent(), /of 1 workers/);
  await audit(ada);
  await ada.click(row.getByRole("button", { name: "Show on the map" }));
  assert.match((await ada.texts(".selection h2"))[0], /^Forage post/);
}

async function readLog(ada) {
  await repeatUntil(
    async () => (await ada.pieces("fanning-comb"))[0].site === 0,
    () => ada.press("Enter"),
  );
  await ada.page.reload();
  await ada.settle();
  await ada.press("i");
  assert.ok((await ada.texts(".sheet .event")).includes("Fanning comb is finished."));
  await audit(ada);
  await ada.button("Combat").click();
  await ada.page.getByText("Nothing of this kind has happened yet.").waitFor();
  await ada.press("Escape");
}

async function readResults(ada) {
  await ada.perform({ do: "end_turn" });
  await ada.perform({ do: "resign" });
  await ada.button("Stores").click();
  await ada.page.getByRole("slider").press("Home");
  assert.deepEqual(await ada.texts(".scrubber b"), ["Turn 1"]);
  assert.ok((await ada.texts(".legend li")).includes("Wax 20"));
  const line = await ada.page.locator("[role=img] [data-series=wax]").getAttribute("d");
  assert.equal(line.match(/[ML]/g).length, (await ada.game()).turn);
  await audit(ada);
}

test("a first visit", async (t) => {
  const pack = packWith("scenarios/first-wave.json", ({ scenarios }) => {
    scenarios["first-wave"].topics = Object.keys(TOPICS);
  });
  const server = await startServer(t, { args: ["--pack", pack] });
  const ada = await openPlayer(t, server.url, { storage: { "skep.coach": "on" } });

  await t.test("one press on the front page starts the first scenario", async () => {
    await ada.button("Play now The first wave").waitFor();
    await audit(ada);
    await ada.page.getByRole("textbox").press("Enter");
    await ada.settle();
    assert.match(await ada.read((colony) => colony.playerName(0)), /^[A-Z][a-z]+ \d{4}$/);
  });
  await t.test("the coach leads through each step, until it is sent away", () => followCoach(ada));
  await t.test("every number has a tip", () => readTips(ada));
  await t.test("research is a graph, from which the keyboard starts a topic", () => research(ada));
  await t.test("the keyboard sets how many work where", () => setJobs(ada));
  await t.test("the log outlasts a reload, and is filtered", () => readLog(ada));
  await t.test("the results chart each turn", () => readResults(ada));
  await t.test("the lobby and a board fit a phone", async () => {
    await ada.page.setViewportSize({ width: 390, height: 844 });
    await ada.page.getByRole("link", { name: "Back to the lobby" }).click();
    await ada.page.getByText("Nobody has won here yet.").waitFor();
    await audit(ada);
    await ada.page.getByRole("link", { name: "Leaderboards" }).click();
    await ada.page.locator(".records .leaderboard").waitFor();
    await audit(ada);
  });
});
