/** Getting people into a match, and keeping them there. */
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { test } from "node:test";
import { startServer } from "../e2e/harness/index.mjs";
import { follow, scan, shoot } from "./company.mjs";
import { openPlayer } from "./player.mjs";

test("a host invites, removes, seats a bot, sets teams, starts and gives a seat away", async (t) => {
  const server = await startServer(t);
  const ada = await openPlayer(t, server.url, { name: "Ada" });
  await ada.create("skirmish", { Players: 2, Mode: "casual" });
  const invitation = ada.page.getByLabel("Link to this match");
  const first = await invitation.inputValue();
  assert.equal(await scan(ada), first);
  await ada.page.getByText("works only on this computer").waitFor();

  const [eve, bob] = [await server.login("Eve"), await server.login("Bob")];
  assert.deepEqual((await eve.ok("list")).matches, []);
  await follow(eve, first);
  await ada.button("Remove").click();
  await ada.button("Remove for good").click();
  await eve.next("removed");
  await ada.page.getByText("Empty seat", { exact: true }).waitFor();
  const second = await invitation.inputValue();
  assert.notEqual(second, first);
  await follow(bob, second);
  await ada.button("Add a seat").click();
  await ada.page.getByLabel("Bot in seat 3").selectOption("weak");
  await ada.page.getByLabel("Team of seat 2").selectOption("0");
  await bob.next("roster", ({ teams, seats }) => String(teams) === "0,0,1" && seats[2]?.bot);
  await ada.button("Start without waiting").waitFor();
  await bob.ok("ready", { on: true });
  await ada.button("Start the match").waitFor();
  await shoot(ada, "room");
  await ada.button("Start the match").click();
  await ada.settle();
  assert.deepEqual(await ada.texts(".roster bdi"), ["Ada", "Bob", "Weak bot"]);

  await bob.close();
  await ada.button("Players and invitation").click();
  await ada.button("Give the seat away").click();
  const ticket = await ada.page.getByLabel("takes the seat of Bob").inputValue();
  await shoot(ada, "players");
  assert.equal((await follow(await server.login("Cy"), ticket)).seat, 1);
  await ada.page.locator(".seats").getByText("Cy").waitFor();
});

test("a guest changes seats, is called to their turn, and follows a rematch", async (t) => {
  const server = await startServer(t);
  const bob = await server.login("Bob");
  const terms = { scenario: "year", kind: "casual", seats: 3, lobby: true };
  await bob.ok("join", await bob.ok("create", terms).then(({ match }) => ({ match })));
  const storage = { "skep.settings.volume": "80", "skep.settings.musicVolume": "0" };
  const ada = await openPlayer(t, server.url, { name: "Ada", storage });
  await ada.page.getByRole("link", { name: "Join" }).click();
  await ada.button("Sit here").click();
  await bob.next("roster", ({ seats }) => seats[2]?.name === "Ada");
  await ada.button("I am ready").click();
  await bob.next("roster", ({ seats }) => seats[2]?.ready);
  await bob.ok("start");
  await ada.settle();
  assert.equal(await ada.page.title(), "Your turn · Skep");

  await ada.press("Enter");
  assert.equal(await ada.page.title(), "Skep");
  await ada.page.goto(`${server.url}#`);
  await ada.page.getByText("Waiting for Bob").waitFor();
  await ada.page.evaluate(() => {
    window.tones = 0;
    OscillatorNode.prototype.start = () => window.tones++;
    OscillatorNode.prototype.stop = () => {};
  });
  await bob.ok("cmd", { seq: 1, cmd: { do: "end_turn" } });
  await ada.page.locator(".matches").getByText("Your turn").waitFor();
  assert.equal(await ada.page.title(), "Your turn · Skep");
  assert.ok(await ada.page.evaluate(() => window.tones > 0));

  await ada.page.getByRole("link", { name: "Resume" }).click();
  await bob.ok("cmd", { seq: 2, cmd: { do: "resign" } });
  await ada.perform({ do: "resign" });
  await ada.button("Rematch").waitFor();
  const { match } = await bob.ok("rematch");
  await bob.ok("join", { match });
  await ada.button("Join the rematch").click();
  await ada.button("I am ready").waitFor();
  assert.ok(ada.page.url().endsWith(match));
  await bob.ok("remove", { seat: 1 });
  await ada.page.getByText("no longer in this match").waitFor();
});

test("a quick match starts when a stranger asks for one too", async (t) => {
  const server = await startServer(t);
  const ada = await openPlayer(t, server.url, { name: "Ada" });
  await ada.page.locator("[data-scenario=skirmish]").click();
  await ada.button("Quick match with anyone").click();
  await ada.page.getByText("starts when every seat is taken").waitFor();
  await (await server.login("Bob")).ok("quick", { scenario: "skirmish" });
  await ada.settle();
  assert.deepEqual(await ada.texts(".roster bdi"), ["Ada", "Bob"]);
});

test("a socket that has gone silent is replaced, and its command applies once", async (t) => {
  const server = await startServer(t, { args: ["--hosts", "127.0.0.1"] });
  const sockets = [];
  const relay = createServer((near) => {
    const far = connect(server.port, "127.0.0.1");
    near.pipe(far).pipe(near);
    sockets.push(...[near, far].map((socket) => socket.on("error", () => {})));
  }).listen(0, "127.0.0.1");
  await once(relay, "listening");
  const ada = await openPlayer(t, `http://127.0.0.1:${relay.address().port}/`, { name: "Ada" });
  t.after(() => {
    relay.close();
    for (const socket of sockets) socket.destroy();
  });
  await ada.start("first-wave");

  // The command gets through, and its answer never does.
  for (const far of sockets.filter((socket) => socket.remotePort === server.port)) far.unpipe();
  await ada.page.keyboard.press("Enter");
  await ada.page.locator("[data-turn='2']").waitFor();
  await ada.settle();
  assert.equal((await ada.game()).turn, 2);
});
