/** The dialogue guide's example, followed as a modder would, and played over a socket. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { FERRY, packPlus } from "./harness/dialogue.mjs";
import { readRun, scratchFolder, skepd, startServer } from "./harness/index.mjs";

const GERMAN = FERRY["ferry.dialogue"].replace("Mm? Mind the oars.", "Hm? Vorsicht, die Ruder.");
const pack = packPlus({ ...FERRY, "ferry.de.dialogue": GERMAN });

test("a bot gets through a conversation, and its run is verified without the words", async () => {
  const run = join(scratchFolder(), "ferry.skeprun");
  await skepd("sim", "--pack", pack, "--scenario", "ferry", "--seed", "a", "--out", run);
  assert.equal((await skepd("verify", run, "--json")).json.valid, true);
  const { commands } = readRun(readFileSync(run)).body;
  assert.deepEqual(
    commands.filter(([, cmd]) => cmd.do === "answer").map(([, cmd]) => cmd.option ?? 0),
    [0, 1, 2, 0],
  );
  assert.ok(!readFileSync(run).includes("walnut"));
});

test("a client is sent only what it has reached, and can take only what it is offered", async (t) => {
  const server = await startServer(t, { args: ["--pack", pack] });
  const ada = await server.login("Ada");
  await ada.start({ scenario: "ferry", seed: "a" });
  const shown = async (language) => (await ada.ok("conversation", { language })).conversation;
  const { catalogue } = await ada.ok("catalogue");
  assert.deepEqual(
    catalogue.dialogues.find(({ id }) => id === "ferry"),
    { id: "ferry" },
  );
  assert.equal((await shown()).text, "An old bee is asleep in a walnut shell.");
  assert.ok(!Buffer.concat(ada.frames).includes("Mind the oars"));

  await ada.command({ do: "answer" });
  assert.equal((await shown("de")).text, "Hm? Vorsicht, die Ruder.");
  assert.ok(!Buffer.concat(ada.frames).includes("squirrel"));
  await ada.command({ do: "answer", option: 1 });
  const { speaker, options } = await shown();
  assert.deepEqual([speaker, options.map(({ option }) => option)], ["mabel", [2, 3]]);
  for (const [option, code] of [
    [1, "not_allowed"],
    [4, "not_allowed"],
    [0, "not_allowed"],
    [10, "bad_command"],
    [-1, "bad_command"],
  ])
    await ada.refused("cmd", { seq: 3, cmd: { do: "answer", option } }, code);

  const honey = catalogue.resources.findIndex(({ id }) => id === "honey");
  const stock = () => ada.view.slot("seat", ada.view.rows("seat")[0], "stock", honey);
  const before = stock();
  await ada.command({ do: "answer", option: 2 });
  assert.equal(stock(), before - 5);
  assert.equal((await shown()).text, "Sit in the middle. That is the dry part.");
  await ada.command({ do: "answer" });
  assert.equal(await shown(), null);
  assert.ok(!Buffer.concat(ada.frames).includes("Sit anywhere"));
});
