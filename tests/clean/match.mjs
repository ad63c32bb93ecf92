/**
 * Plays one match in two parts, between which the caller replaces the server.
 *
 *     node tests/clean/match.mjs begin|finish URL NOTES
 *
 * `begin` writes what the player knows to the file NOTES, and `finish` expects to find it all again.
 */
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { Client, hex, Identity } from "../e2e/harness/index.mjs";

const [part, url, notes] = process.argv.slice(2);
const host = `127.0.0.1:${new URL(url).port}`;
const player = await Client.connect(host);
const known = () => ({ server: hex(player.hello.key), seq: player.seq, view: player.view.state });

async function endTurn() {
  await player.command({ do: "end_turn" });
  await player.settle();
}

if (part === "begin") {
  const page = await fetch(`http://${host}/`);
  assert.match(await page.text(), /<title>Skep/);
  await player.auth("Ada", new Identity());
  const match = await player.start({ kind: "set-seed", seed: "clover" });
  for (let turn = 0; turn < 3; turn++) await endTurn();
  writeFileSync(notes, serialize({ seed: player.identity.seed, match, known: known() }));
  console.log(`match: begun, and left at turn ${player.view.game.turn}`);
} else {
  const before = deserialize(readFileSync(notes));
  await player.auth("Ada", new Identity(before.seed));
  await player.join(before.match);
  assert.deepEqual(known(), before.known);
  while (!player.over) await endTurn();
  assert.ok(player.seq > before.known.seq);
  await player.submit();
  console.log(`match: continued, and ended at turn ${player.over.result.turns}`);
}
await player.close();
