/** No two players' names can be mistaken for each other. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { Identity, playRun, simulateWin, startServer } from "./harness/index.mjs";

async function refuseName(server, name, code, sentence) {
  const client = await server.connect();
  await client.refused("auth", client.credentials(name, new Identity()), code, sentence);
  return client;
}

test("a name is one player's, in any case and in any look-alike letters", async (t) => {
  const server = await startServer(t);
  await server.login("Maya");
  await server.kill();
  await server.start();
  for (const name of ["Maya", "MAYA", "M\u0430y\u0430", "\uff2daya"]) {
    const client = await refuseName(server, name, "name_taken", /"Maya"/);
    await client.refused("list", {}, "not_authenticated");
  }
  for (const hidden of ["\u200b", "\u200e", "\u202e", "\x1b[31m"])
    await refuseName(server, `Ma${hidden}ya`, "bad_name");
  for (const name of ["Zoë", "蜜蜂", "نحلة"]) assert.equal((await server.login(name)).name, name);
  await refuseName(server, "Zoe\u0308", "name_taken");
  await (await refuseName(server, "maya", "name_taken")).auth("Maya 2", new Identity());
});

test("of many who ask for a name at once, one gets it", async (t) => {
  const server = await startServer(t);
  const clients = await Promise.all(Array.from({ length: 20 }, () => server.connect()));
  const replies = await Promise.all(
    clients.map((client) => client.request("auth", client.credentials("Maya", new Identity()))),
  );
  assert.deepEqual(replies.map(({ code }) => code ?? "fine").sort(), [
    "fine",
    ...Array(19).fill("name_taken"),
  ]);
});

test("a new name shows everywhere at once, and frees the old one", async (t) => {
  const server = await startServer(t);
  const run = await simulateWin();
  const [ada] = await server.fillFor(run);
  await playRun([ada], run);
  await ada.submit();
  const [bob, phone] = [await server.login("Bob"), await server.login("", ada.identity)];
  const match = await ada.start({ seats: 2 });
  await bob.join(match);

  await ada.refused("rename", { name: "BOB" }, "name_taken");
  await ada.refused("rename", { name: "A\u202eda" }, "bad_name");
  for (const name of ["ada", "Ada"]) assert.equal((await ada.ok("rename", { name })).name, name);
  await bob.until("roster", ({ seats }) => seats[0].name === "Ada");
  await phone.start();
  assert.equal(phone.roster.seats[0].name, "Ada");
  assert.equal((await server.board("first-wave", { seed: run.body.seed })).entries[0].name, "Ada");
  assert.equal((await server.login("Player 0", ada.identity)).name, "Ada");
  assert.equal((await server.login("Player 0")).name, "Player 0");
});
