/** The standard campaign on its second morning: the stove is lit, and a purse is in the post. */
import { Saga } from "./campaign.mjs";
import { packPlus } from "./dialogue.mjs";
import { startServer } from "./index.mjs";

/** A quest that is won by ending a turn, and a letter that pays for it. */
const STROLL = {
  scenarios: {
    stroll: {
      role: "mission",
      turns: 5,
      featured_seed: "stroll",
      map: { width: 5, height: 5, paints: [{ terrain: "grass" }] },
      objectives: ["stroll"],
    },
  },
  objectives: { stroll: { progress: "turn", goal: 1 } },
  islands: { lawn: {} },
  landings: { lawn: { island: "lawn", at: [0, 0] } },
  quests: { stroll: { hub: "long-winter", scenario: "stroll", island: "lawn" } },
  letters: {
    purse: {
      hub: "long-winter",
      if: "done(stroll)",
      amount: "25 + 25",
      effects: [{ do: "give", resource: "gold", amount: 50 }],
    },
  },
  text: { letters: { purse: { name: "A purse", body: "Here is {amount} <b>gold</b>.\nGran" } } },
};

async function talkThrough(client) {
  for (;;) {
    const { conversation } = await client.ok("conversation");
    if (!conversation) return;
    await client.command({ do: "answer", option: conversation.options?.[0]?.option });
  }
}

export async function secondMorning(t) {
  const pack = packPlus({ "stroll.json": JSON.stringify(STROLL) });
  const server = await startServer(t, { args: ["--pack", pack] });
  const client = await server.login("Ada");
  const saga = await Saga.begin(client, "long-winter");
  await talkThrough(client);
  await saga.play("stroll");
  return { server, hub: saga.hub, identity: client.identity };
}
