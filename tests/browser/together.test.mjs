/** Players and spectators, from an invitation to the results. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { simulateWin, startServer } from "../e2e/harness/index.mjs";
import { shoot } from "./company.mjs";
import { openPlayer } from "./player.mjs";

const reach = ({ page }, turn) => page.locator(`[data-turn='${turn}']`).waitFor();

test("two players and a spectator get to the results, across a reload and a restart", async (t) => {
  const server = await startServer(t);
  const { body } = await simulateWin({ seats: 2 });
  const ada = await openPlayer(t, server.url, { name: "Ada" });
  await ada.create("first-wave", { Players: 2, Seed: body.seed });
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

  /** Allies share one view. Each waits until it has all that the one who acted has. */
  const catchUp = async (actor, others) => {
    const pieces = ({ view }) =>
      JSON.stringify([view.game, view.all("seat"), view.all("piece").sort((a, b) => a.id - b.id)]);
    const wanted = await actor.read(pieces);
    const condition = `(${pieces})(document.querySelector(".scene").board.controller.colony)`;
    for (const other of others) {
      while ((await other.page.evaluate(condition)) !== wanted) await other.page.waitForTimeout(50);
    }
  };
  const third = Math.floor(body.commands.length / 3);
  for (const [i, [seat, cmd]] of body.commands.entries()) {
    if (i === third) {
      await Promise.all([bob.page.reload(), cy.page.reload()]);
      await Promise.all([bob.settle(), cy.settle()]);
    } else if (i === 2 * third) {
      await shoot(cy, "spectator");
      await server.kill();
      for (const { page } of everyone) await page.getByText("Connection lost").waitFor();
      await server.start();
      for (const { page } of everyone) await page.locator(".notice").waitFor({ state: "detached" });
      for (const { page } of everyone)
        await page.waitForFunction(
          () => document.querySelector(".scene").board.controller.colony.match.n !== undefined,
        );
    }
    await everyone[seat].perform(cmd);
    await catchUp(everyone[seat], [everyone[1 - seat], cy]);
  }

  for (const person of everyone) {
    await person.page.getByRole("dialog", { name: "Victory" }).waitFor();
    assert.deepEqual(await person.texts(".total .number"), [String(body.result.score)]);
  }
  assert.equal(await cy.button("Submit the score").count(), 0);
  await cy.button("Look at the map").click();
  await cy.page.getByLabel("Watching").selectOption("all");
  await cy.page.waitForFunction(
    () =>
      document.querySelector(".scene")?.board?.controller.colony.match.admission.watch === "all",
  );
  await ada.button("Submit the score").click();
  await ada.page.getByText("You are number 1 on the board").waitFor();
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
