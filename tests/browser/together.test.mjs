/** Players and spectators, from an invitation to the results. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { startServer } from "../e2e/harness/index.mjs";
import { shoot } from "./company.mjs";
import { openPlayer } from "./player.mjs";

const reach = ({ page }, turn) => page.locator(`[data-turn='${turn}']`).waitFor();
const piecesOf = async (person) => (await person.rows("piece")).sort((a, b) => a.id - b.id);

test("two players and a spectator get to the results, across a reload and a restart", async (t) => {
  const server = await startServer(t);
  const ada = await openPlayer(t, server.url, { name: "Ada" });
  await ada.create("first-wave", { Players: 2 });
  const link = await ada.page.getByLabel("Link to this match").inputValue();
  assert.match(link, /invite=/);
  const bob = await openPlayer(t, link, { name: "Bob" });
  await bob.button("I am ready").click();
  const cy = await openPlayer(t, link, { name: "Cy" });
  await cy.page.getByRole("link", { name: "Watch" }).click();
  await cy.page.getByText("You are watching").waitFor();
  await ada.page.getByText("ready", { exact: true }).waitFor();
  await ada.button("Start the match").click();
  const everyone = [ada, bob, cy];
  await Promise.all(everyone.map((person) => person.settle()));

  const playTurn = async (turn) => {
    for (const player of [ada, bob]) await player.press("Enter");
    await Promise.all(everyone.map((person) => reach(person, turn + 1)));
    const [first, ...others] = await Promise.all(everyone.map(piecesOf));
    assert.deepEqual(others, [first, first]);
  };

  await playTurn(1);
  await Promise.all([bob, cy].map((person) => person.page.reload().then(() => person.settle())));
  await playTurn(2);
  await shoot(cy, "spectator");
  await server.kill();
  for (const { page } of everyone) await page.getByText("Connection lost").waitFor();
  await server.start();
  await playTurn(3);

  for (const player of [ada, bob]) await player.perform({ do: "resign" });
  for (const { page } of everyone) await page.getByText("The first wave, after 4 turns").waitFor();
  assert.equal(await cy.button("Sign and save the run").count(), 0);
  await cy.button("Look at the map").click();
  await cy.page.getByLabel("Watching").selectOption("all");
  await cy.page.waitForFunction(
    () =>
      document.querySelector(".scene")?.board?.controller.colony.match.admission.watch === "all",
  );
  await ada.button("Sign and save the run").click();
  await ada.page.getByText("Verified and saved").waitFor();
});

test("a contest is watched from the lobby, late, and through one team's eyes", async (t) => {
  const server = await startServer(t);
  const rivals = await server.fill({ scenario: "skirmish", seats: 2, spectators: true });
  const cy = await openPlayer(t, server.url, { name: "Cy" });
  await cy.page.getByRole("link", { name: "Watch" }).click();
  await cy.page.getByText("2 turns late").waitFor();
  const [first] = rivals;
  while (first.view.rows("game")[0].turn < 3) {
    await rivals[first.view.rows("game")[0].acting_team].command({ do: "end_turn" });
    await first.settle();
  }
  await reach(cy, 1);
  const teams = async () => new Set((await cy.pieces("hive")).map(({ team }) => team));
  assert.deepEqual(await teams(), new Set([0]));
  await cy.page.getByLabel("2 turns behind").selectOption("1");
  await cy.page.waitForFunction(
    () => document.querySelector(".scene")?.board?.controller.colony.seating.team === 1,
  );
  assert.deepEqual(await teams(), new Set([1]));
  assert.equal(await cy.page.locator("[data-cmd]").count(), 0);
});
