/** The work of the scenario `camps`, read off a real match so that a peer can be given the same. */
import assert from "node:assert/strict";
import { SEATS, SEED, withServer } from "./skep.mjs";

const FIRST_CAMP = 16;

/** Moves the movers and changes the bleeders' health. Given again, it takes that back. */
export const COMMAND = { do: "act", piece: FIRST_CAMP, action: "turn-tide", tile: [0, 0] };

/** What the first seat sees after one command, and after two. */
async function watch(server, scenario) {
  const [first] = await server.fill({ scenario, seed: SEED, seats: SEATS });
  const sights = [];
  while (sights.length < 2) {
    await first.command(COMMAND);
    sights.push(first.view.rows("piece"));
  }
  return sights;
}

const stateOf = ({ kind, team, at: [q, r], health }) => ({ kind, team, q, r, health });

export const surveyCamps = () =>
  withServer(async (server) => {
    const [ebb, flow] = await watch(server, "lit-camps");
    const entities = flow.map((piece, i) => {
      const moves = String(piece.at) !== String(ebb[i].at);
      const bleeds = piece.health !== ebb[i].health;
      return { states: [piece, ebb[i]].map(stateOf), moves, bleeds, changes: moves || bleeds };
    });
    const count = (key) => entities.filter((entity) => entity[key]).length;
    assert.deepEqual([entities.length, count("moves"), count("bleeds")], [200, 50, 10]);
    const camps = flow.filter(({ team }) => team < SEATS).sort((a, b) => a.team - b.team);
    const seen = await watch(server, "camps");
    const sight = seen[0].find(({ id }) => id === FIRST_CAMP).awareness;
    const seenByFirst = seen.map((pieces) => pieces.length);
    return { entities, camps: camps.map(stateOf), sight, seenByFirst };
  });
