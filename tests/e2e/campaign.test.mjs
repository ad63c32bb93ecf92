/** A campaign's slots, what its hub refuses, and the search for dead ends. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { encode } from "@msgpack/msgpack";
import { errandsPack, Saga } from "./harness/campaign.mjs";
import { byAnother, simulate, skepd, startServer } from "./harness/index.mjs";

const TOLL = `variable bribed

== toll
> A beetle bars the way.
* Go round.
* [if stock(gold) >= 100] Pay a hundred.
    set bribed = true
`;

const pack = errandsPack(
  ({ quests }) => (quests["go-north"].rewards = [{ do: "talk", dialogue: "toll" }]),
  { "toll.dialogue": TOLL },
);

async function camp(t) {
  const server = await startServer(t, { args: ["--pack", pack] });
  const ada = await server.login("Ada");
  return { server, ada, saga: await Saga.begin(ada) };
}

/** Tries each entry of the whole pack that the menu does not offer. Gives those that it does. */
async function tryUnoffered({ client, catalogue }) {
  const { offers } = await client.ok("menu");
  const before = client.view.n;
  const offered = [];
  for (const [name, key, section] of [
    ["plan", "quest", "quests"],
    ["land_at", "landing", "landings"],
    ["enlist", "crew", "crew"],
    ["excuse", "crew", "crew"],
    ["revive", "crew", "crew"],
    ["conclude", "ending", "endings"],
  ]) {
    for (const id of [...catalogue[section].map((entry) => entry.id), "nothing"]) {
      if (offers.some(({ cmd, refusal }) => cmd.do === name && cmd[key] === id && !refusal)) {
        offered.push(`${name} ${id}`);
        continue;
      }
      const reply = await client.request("cmd", {
        seq: client.seq + 1,
        cmd: { do: name, [key]: id },
      });
      assert.equal(reply.t, "error", `${name} ${id} was taken.`);
    }
  }
  assert.equal(client.view.n, before);
  return offered.sort().join(", ");
}

test("no quest, landing, member, ending or option is taken that was not offered", async (t) => {
  const { ada, saga } = await camp(t);
  const refused = (cmd, code) => ada.refused("cmd", { seq: ada.seq + 1, cmd }, code);
  assert.equal(await tryUnoffered(saga), "plan chores, plan fetch");
  await ada.command({ do: "plan", quest: "fetch" });
  assert.equal(
    await tryUnoffered(saga),
    "excuse deckhand, land_at near-rocks, land_at near-sands, plan chores, plan fetch",
  );

  await ada.command({ do: "embark" });
  assert.equal(await tryUnoffered(saga), "");
  const bundle = Uint8Array.of(0x81, 0xa3, ...Buffer.from("won"), 0xc3);
  await refused({ do: "collect", mission: 1, bundle }, "not_allowed");
  await saga.enter();
  assert.equal(await tryUnoffered(saga), "");
  await refused({ do: "arrive", bundle }, "not_allowed");
  await ada.command({ do: "end_turn" });
  await saga.enter();
  await refused({ do: "adopt", bundle }, "not_allowed");
  assert.equal(
    await tryUnoffered(saga),
    "plan chores, plan go-north, plan go-south, revive sleeper",
  );

  await saga.play("go-north");
  const { options } = (await ada.ok("conversation")).conversation;
  assert.deepEqual(options, [{ option: 1, text: "Go round." }]);
  for (const option of [undefined, 2, 3]) {
    const reply = await ada.request("cmd", { seq: ada.seq + 1, cmd: { do: "answer", option } });
    assert.equal(reply.t, "error");
  }
  await ada.command({ do: "answer", option: 1 });
  assert.equal(await tryUnoffered(saga), "conclude northward, plan chores, revive sleeper");
});

test("a lost mission costs the day, pays nothing, and can be tried again", async (t) => {
  const { saga } = await camp(t);
  await saga.play("fetch", "resign");
  assert.deepEqual([saga.row.day, saga.stock("gold"), saga.quests.fetch.losses], [2, 0, 1]);
  await saga.play("fetch");
  await saga.enter();
  assert.deepEqual([saga.row.day, saga.stock("gold"), saga.quests.fetch.open], [3, 8, 0]);
});

test("slots are listed, limited and deleted, and are their key's alone", async (t) => {
  const { server, ada, saga } = await camp(t);
  await saga.play("fetch");
  await saga.embark("go-south");
  const { slots, most } = await ada.ok("campaigns");
  assert.deepEqual(
    slots.map(({ match, day, quests, away, ending }) => [match, day, quests, away, ending]),
    [[saga.hub, 2, 1, "go-south", null]],
  );

  const bob = await server.login("Bob");
  assert.deepEqual((await bob.ok("campaigns")).slots, []);
  for (const match of [saga.hub, ada.match]) {
    for (const request of ["continue", "abandon", "join", "watch"])
      assert.equal((await bob.request(request, { match })).t, "error", request);
  }
  for (const scenario of ["camp", "errand"])
    assert.equal((await bob.request("create", { scenario, kind: "casual" })).t, "error");
  await bob.refused("begin", { scenario: "errand" }, "no_such_scenario");
  assert.equal((await ada.request("save", { name: "Just in case" })).t, "error");

  for (let count = 1; count < most; count++) await ada.ok("begin", { scenario: "camp" });
  await ada.refused("begin", { scenario: "camp" }, "no_room");
  await ada.ok("abandon", { match: saga.hub });
  await ada.next("removed");
  await ada.refused("join", { match: ada.match }, "no_such_match");
  await ada.ok("begin", { scenario: "camp" });
});

test("skepd check searches every order of quests, and finds planted dead ends", async () => {
  const check = async (change) => (await skepd("check", errandsPack(change), "--json")).json;
  const { faults, campaigns } = await check();
  assert.deepEqual([faults, campaigns.camp], [[], { states: 8, sure: 8, complete: true }]);
  assert.ok(campaigns["long-winter"].complete);

  const costly = await check(({ endings }) => {
    endings.southward.if = "done(go-south) && stock(gold) > 9 && done(chores) >= 3";
  });
  assert.deepEqual(costly.campaigns.camp, { states: 8, sure: 6, complete: true });

  const late = await check(({ endings }) => {
    endings.southward.if = "done(go-south) && !done(chores) && stock(gold)";
  });
  assert.deepEqual(late.faults, [
    "quests.go-south: It is a dead end. No ending can be reached after winning chores, fetch, go-south.",
    "quests.chores: It is a dead end. No ending can be reached after winning fetch, go-south, chores.",
  ]);

  const knot = errandsPack(({ quests }) => {
    quests["go-south"].if = "quests_done > 2";
  });
  const { status, stderr } = await skepd("check", knot);
  assert.equal(status, 1);
  assert.match(
    stderr,
    /^quests.go-south: No order of quests opens it.\nendings.southward: No order/,
  );
});

test("no run file is of a campaign, so none can give the host's commands", async (t) => {
  const server = await startServer(t);
  const bundle = encode({ rows: [["campaign", 9, {}]] });
  const commands = [
    [-1, { do: "adopt", bundle }],
    [0, { do: "conclude", ending: "homeward" }],
  ];
  const run = await simulate();
  const { json } = await server.upload(
    byAnother(run, { scenario: "long-winter", options: {}, commands }).bytes,
  );
  assert.match(json.message, /part of a campaign/);
  const made = await skepd("sim", "--scenario", "long-winter", "--seed", "a", "--out", "/dev/null");
  assert.match(made.stderr, /A campaign has no run file/);
});
