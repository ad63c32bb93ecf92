/** Whole matches, from the front page to the board. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { decode, encode } from "@msgpack/msgpack";
import { Identity, playRun, simulateWin, startServer } from "../e2e/harness/index.mjs";
import { openPlayer, PLAIN_HOST } from "./player.mjs";

const MARKUP = "<img src=x><b>&amp;";

test("first-wave is won by clicks and keys over plain http, across a reload", async (t) => {
  const server = await startServer(t, {
    args: ["--hosts", `${PLAIN_HOST},127.0.0.1`],
    rateLimit: true,
  });
  const { body } = await simulateWin();
  const ada = await openPlayer(t, `http://${PLAIN_HOST}:${server.port}/`, {
    name: "Ada",
    pixels: true,
  });
  assert.equal(await ada.page.evaluate(() => isSecureContext), false);
  await ada.start("first-wave", { Seed: body.seed });
  for (const [i, [, cmd]] of body.commands.entries()) {
    if (i === body.commands.length >> 1) {
      const before = await ada.rows("seat");
      await ada.page.reload();
      await ada.settle();
      assert.deepEqual(await ada.rows("seat"), before);
    }
    await (cmd.do === "end_turn" ? ada.press("Enter") : ada.perform(cmd));
  }

  const results = ada.page.getByRole("dialog", { name: "Victory" });
  const { turns, score } = body.result;
  assert.equal(await results.locator(".total .number").textContent(), String(score));
  await ada.button("Submit the score").click();
  await results.getByText("You are number 1 on the board").waitFor();
  const expected = ["1", "Ada", String(turns), String(score), ""];
  assert.deepEqual(await ada.texts(".results .own td"), expected);
  await ada.page.getByRole("link", { name: "Back to the lobby" }).click();
  await ada.set("Seed", body.seed);
  assert.deepEqual(await ada.texts(".setup .own td"), expected);
  const { entries } = await server.board("first-wave", { seed: body.seed });
  assert.deepEqual(
    entries.map(({ name, score }) => [name, score]),
    [["Ada", score]],
  );
});

test("two players meet by a link and share a turn, and markup in a name stays text", async (t) => {
  const server = await startServer(t);
  const ada = await openPlayer(t, server.url, { name: MARKUP });
  assert.deepEqual(await ada.texts(".player"), [`Playing as ${MARKUP}`]);
  const link = await ada.create("first-wave", { Players: 2 });
  assert.equal(await ada.page.getByLabel("Link to this match").inputValue(), link);
  const bob = await openPlayer(t, link, { name: "Bob" });
  await bob.button("I am ready").click();
  await ada.page.getByText("ready", { exact: true }).waitFor();
  assert.deepEqual(await bob.texts(".seats bdi"), [MARKUP, "Bob"]);
  await ada.button("Start the match").click();
  await Promise.all([ada.settle(), bob.settle()]);
  assert.deepEqual(await bob.texts(".roster bdi"), [MARKUP, "Bob"]);

  await bob.click("[data-drawer=gift]");
  assert.ok((await bob.texts(".choice > b")).every((label) => label.endsWith(`for ${MARKUP}`)));
  await bob.press("Enter");
  assert.deepEqual(await bob.texts(".turn p"), [`Waiting for ${MARKUP}`]);
  assert.equal(await bob.page.locator("img").count(), 0);
  assert.equal((await ada.game()).turn, 1);
  await ada.press("Enter");
  for (const { page } of [ada, bob]) await page.locator("[data-turn='2']").waitFor();
});

test("markup in a name or a seed stays text in the lobby and on the board", async (t) => {
  const server = await startServer(t);
  const run = await simulateWin({ seed: "<i>seed" });
  const { seed } = run.body;
  const rival = await server.login(MARKUP);
  await rival.start({ kind: "set-seed", seed });
  await playRun([rival], run);
  await rival.submit();
  await rival.start({ seats: 2 });

  const ada = await openPlayer(t, server.url, { name: "Ada" });
  await ada.set("Seed", seed);
  assert.deepEqual(await ada.texts(".leaderboard bdi"), [MARKUP]);
  assert.deepEqual(await ada.texts(".leaderboard h3"), [`Leaderboard for seed “${seed}”`]);
  assert.deepEqual(await ada.texts(".matches small"), [`1 of 2 seats taken · ${MARKUP}`]);
  assert.equal(await ada.page.locator("img, h3 i").count(), 0);
});

test("a board is the one for the chosen options", async (t) => {
  const server = await startServer(t);
  const run = await simulateWin({ scenario: "year", option: "difficulty=easy" });
  const [winner] = await server.fillFor(run);
  await playRun([winner], run);
  await winner.submit();

  const ada = await openPlayer(t, server.url, { name: "Ada" });
  await ada.page.locator("[data-scenario=year]").click();
  await ada.set("Seed", run.body.seed);
  await ada.page.getByText("Nobody has won here yet.").waitFor();
  await ada.set("Difficulty", "easy");
  assert.deepEqual(await ada.texts(".leaderboard bdi"), [winner.name]);
});

test("a command given while the server is down is applied once when it is back", async (t) => {
  const server = await startServer(t);
  const ada = await openPlayer(t, server.url, { name: "Ada" });
  await ada.start("first-wave");
  await server.kill();
  await ada.page.getByText("Connection lost").waitFor();
  await ada.page.keyboard.press("Enter");
  await server.start();
  await ada.page.locator("[data-turn='2']").waitFor();
  await ada.settle();
  assert.deepEqual(ada.accepted, [{ do: "end_turn" }]);
  assert.equal(await ada.page.locator(".notice").count(), 0);
});

test("a refused name and a wrong link are explained, and can be put right", async (t) => {
  const server = await startServer(t);
  const refusal = await (await server.connect())
    .auth("x".repeat(200), new Identity())
    .catch(String);
  const ada = await openPlayer(t, `${server.url}#match=${"0".repeat(16)}`, {
    name: "x".repeat(200),
  });
  const [problem] = await ada.texts(".problem");
  assert.ok(refusal.includes(problem), problem);
  await ada.giveName("Ada");
  await ada.page.getByRole("link", { name: "Back to the lobby" }).waitFor();
  assert.match((await ada.texts(".problem"))[0], /match/);
  await ada.page.getByRole("link", { name: "Back to the lobby" }).click();
  await ada.start("first-wave");
  assert.equal((await ada.game()).turn, 1);
});

test("a command in doubt is settled before the next takes its number", async (t) => {
  const server = await startServer(t);
  const ada = await openPlayer(t, server.url, { name: "Ada" });
  // The first command is committed, but the store is lost before it says so, and is slow to return.
  const answers = ["store_unsure", "store_failed"];
  await ada.page.routeWebSocket(/./, (page) => {
    const upstream = page.connectToServer();
    const asked = new Set();
    page.onMessage((bytes) => {
      const { t: type, id } = decode(bytes);
      if (type === "cmd") asked.add(id);
      upstream.send(bytes);
    });
    upstream.onMessage((bytes) => {
      const { re } = decode(bytes);
      const code = asked.has(re) && answers.shift();
      page.send(code ? Buffer.from(encode({ t: "error", re, code, message: "" })) : bytes);
    });
  });
  await ada.page.reload();
  await ada.start("first-wave");
  for (const turn of [2, 3]) {
    await ada.press("Enter");
    assert.equal((await ada.game()).turn, turn);
  }
  assert.deepEqual(answers, []);
});
