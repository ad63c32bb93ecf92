/** Each campaign of the standard pack, played to each ending with the moves that campaigner.c finds. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Saga } from "./harness/campaign.mjs";
import { packPlus } from "./harness/dialogue.mjs";
import { run, startServer } from "./harness/index.mjs";

const SEED = "hoarfrost";
const AT_ONCE = 16;

const ways = {};

async function waysThrough(hub) {
  ways[hub] ??= await run("../tests/bin/campaigner", [hub, SEED]);
  assert.equal(ways[hub].status, 0, ways[hub].stderr);
  return JSON.parse(ways[hub].stdout);
}

async function send(client, commands) {
  for (let at = 0; at < commands.length; at += AT_ONCE)
    await Promise.all(commands.slice(at, at + AT_ONCE).map((cmd) => client.command(cmd)));
}

/** The server is killed in the middle mission, and stopped in the hub after it. */
async function follow(server, scenario, legs) {
  const saga = await Saga.begin(await server.login(), scenario, { seed: SEED });
  const middle = Math.floor((legs.length - 1) / 2) | 1;
  for (const [number, commands] of legs.entries()) {
    assert.equal(saga.isHome, number % 2 === 0);
    const half = Math.floor(commands.length / 2);
    await send(saga.client, commands.slice(0, half));
    if (number === middle || number === middle + 1) {
      const { name, identity, view } = saga.client;
      await (saga.isHome ? server.stop() : server.kill());
      await server.start();
      await saga.enter(await server.login(name, identity));
      assert.deepEqual(saga.client.view.state, view.state);
    }
    await send(saga.client, commands.slice(half));
    await saga.enter();
  }
  return saga;
}

test("each ending is reached over a socket, by its own order of quests, across restarts", async (t) => {
  const server = await startServer(t);
  const { campaigns } = await server.get("/api/scenarios");
  assert.ok(campaigns.length > 0);
  for (const { id } of campaigns) {
    const [reached, orders] = [[], new Set()];
    let saga;
    for (const { ending, legs } of await waysThrough(id)) {
      saga = await follow(server, id, legs);
      const { slots } = await saga.client.ok("campaigns");
      assert.equal(slots[0].ending, ending);
      reached.push(ending);
      const order = legs.flat().flatMap((cmd) => (cmd.do === "plan" ? cmd.quest : []));
      orders.add(String(order.slice(0, 5)));
      t.diagnostic(`${ending}, in ${legs.flat().length} commands: ${order.join(" ")}`);
    }
    const endings = saga.catalogue.endings.filter(({ hub }) => hub === id);
    assert.deepEqual(reached.sort(), endings.map((ending) => ending.id).sort());
    assert.equal(orders.size, reached.length);
  }
});

function questOfTheGuide() {
  const guide = readFileSync(new URL("../../docs/modding.md", import.meta.url), "utf8");
  const blocks = guide.matchAll(/`my-pack\/(visit\.\w+)`:\n\n```\w+\n(.*?)^```/gms);
  return Object.fromEntries([...blocks].map(([, name, text]) => [name, text]));
}

async function hearOut(client) {
  for (;;) {
    const { conversation } = await client.ok("conversation");
    if (!conversation) return;
    await client.command({ do: "answer", option: conversation.options[0]?.option });
  }
}

/** All that the player has earned, by names that outlast a pack. */
function holdings(saga) {
  const pick = (table, section, field) =>
    Object.entries(saga.named(table, section))
      .filter(([, row]) => row[field])
      .map(([id, row]) => `${table} ${id} ${row[field]}`);
  return [
    `day ${saga.row.day}`,
    ...saga.catalogue.resources.map(({ id }) => `${id} ${saga.stock(id)}`),
    ...Object.entries(saga.named("member", "crew")).map(([id, { fate }]) => `${id} ${fate}`),
    ...pick("quest", "quests", "wins"),
    ...pick("tally", "tallies", "value"),
    ...pick("letter", "letters", "day"),
    ...pick("letter", "letters", "opened"),
    ...pick("parcel", "wares", "due"),
  ].sort();
}

test("the modding guide's quest, dialogue and letter come to a campaign that is under way", async (t) => {
  const [{ legs }] = await waysThrough("long-winter");
  const server = await startServer(t);
  const ada = await server.login("Ada");
  const [saga, twin] = [
    await Saga.begin(ada, "long-winter", { seed: SEED }),
    await Saga.begin(await server.login("Bob"), "long-winter", { seed: SEED }),
  ];
  const play = async (one, some) => {
    for (const commands of some) {
      await send(one.client, commands);
      await one.enter();
    }
  };
  await play(twin, legs.slice(0, 4));
  await hearOut(twin.client);

  // The pack changes in the middle of the second mission.
  await play(saga, legs.slice(0, 3));
  await server.stop();
  await server.start({ args: ["--pack", packPlus(questOfTheGuide())] });
  const back = await server.login("Ada", ada.identity);
  await saga.enter(back);
  await play(saga, [legs[3]]);
  await hearOut(back);
  await saga.enter();
  assert.deepEqual(holdings(saga), holdings(twin));

  const gold = saga.stock("gold");
  await saga.embark("visit");
  assert.match((await back.ok("conversation")).conversation.text, /^A guest!/);
  await hearOut(back);
  await back.command({ do: "end_turn" });
  await saga.enter();
  assert.equal(saga.quests.visit.wins, 1);
  assert.ok(saga.stock("gold") >= gold + 7);
  await back.command({ do: "read", letter: "from-winkle" });
  assert.match(saga.catalogue.letters.find(({ id }) => id === "from-winkle").body, /second cup/);
});
