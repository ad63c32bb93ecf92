/** Players who win one game again and again, and who remember all that they were promised. */
import assert from "node:assert/strict";
import { decode } from "@msgpack/msgpack";
import { hex, Identity } from "./keys.mjs";

export class Crowd {
  /** The ids of the runs that were acknowledged, and how many commands were. */
  scores = [];
  commands = 0;
  /** Each member's game under way: {identity, match, seq}. */
  games;
  #run;

  constructor(run, size) {
    this.#run = run;
    this.games = Array.from({ length: size }, () => ({ identity: new Identity(), seq: 0 }));
  }

  /** Plays until `isDone()` or the server goes away. It first checks that nothing was lost. */
  async play(server, isDone = () => false) {
    const plays = this.games.map((game) => this.#keepPlaying(server, game, isDone));
    for (const { reason } of await Promise.allSettled(plays)) {
      if (reason && !/^The connection closed/.test(reason.message)) throw reason;
    }
  }

  async #keepPlaying(server, game, isDone) {
    while (!isDone()) {
      const player = await server.login(hex(game.identity.key).slice(0, 16), game.identity);
      await this.#playOnce(player, game, isDone);
      await player.close();
    }
  }

  async #playOnce(player, game, isDone) {
    const { scenario, seed, commands, hash } = this.#run.body;
    game.match ??= (await player.ok("create", { scenario, kind: "set-seed", seed })).match;
    await player.join(game.match);
    // One command may have been committed with its answer still on the way.
    assert.ok([0, 1].includes(player.seq - game.seq), `${player.seq} after ${game.seq}`);
    for (game.seq = player.seq; game.seq < commands.length; game.seq++, this.commands++) {
      if (isDone()) return;
      await player.command(commands[game.seq][1]);
    }
    assert.equal(hex(decode((await player.ended()).body).hash), hex(hash));
    this.scores.push((await player.submit()).run);
    Object.assign(game, { identity: new Identity(), match: undefined, seq: 0 });
  }

  /** Fails unless those runs are all on the board. */
  async assertRanked(server, scores = this.scores) {
    const { scenario, seed } = this.#run.body;
    const ranked = new Set();
    for (let page = {}; !page.entries || page.next; ) {
      page = await server.board(scenario, {
        seed,
        limit: 200,
        ...(page.next && { after: page.next }),
      });
      for (const entry of page.entries) ranked.add(entry.run);
    }
    assert.deepEqual(
      scores.filter((id) => !ranked.has(id)),
      [],
    );
  }
}
