/** A player of a server with several nodes, who does what docs/protocol.md asks of a client. */
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "./client.mjs";
import { hex, Identity } from "./keys.mjs";

/** The pauses are the browser client's. */
const FIRST_RETRY_MS = 250;
const HANDOVER_MS = 60;
const LONGEST_RETRY_MS = 8000;
const LONGEST_SEEK_PAUSE_MS = 750;
const GIVE_UP_MS = 180_000;
const PASSING = ["store_failed", "store_unsure", "busy"];

const about = (ms) => sleep(ms * (0.5 + Math.random()));

class Lost extends Error {}

export class Roamer {
  identity = new Identity();
  /** The last command that it was told is on disk. */
  seq = 0;
  /** How often each refusal has come, by its code. */
  refusals = {};
  client;
  #home;
  #match;
  #joinedOn;
  #patienceMs = 15_000;

  constructor(cluster) {
    this.#home = cluster.host;
  }

  /** What a client is waiting for, unless it closes or stays silent when asked for an echo. */
  async #await(client, awaited) {
    let heard = client.received.length;
    let isAsking = !client.hello;
    const watch = setInterval(() => {
      const isSilent = client.received.length === heard;
      if (isSilent && isAsking) client.socket.terminate();
      else if (isSilent) client.request("echo").catch(() => {});
      [heard, isAsking] = [client.received.length, isSilent];
    }, this.#patienceMs);
    try {
      return await awaited;
    } catch (error) {
      throw new Lost(error.message);
    } finally {
      clearInterval(watch);
    }
  }

  async #request(client, type, fields) {
    const reply = await this.#await(client, client.request(type, fields));
    if (reply.t === "ok") return reply;
    this.refusals[reply.code] = (this.refusals[reply.code] ?? 0) + 1;
    assert.ok([...PASSING, "moved"].includes(reply.code), `${type}: ${reply.message}`);
    return reply;
  }

  async #dial(host) {
    const client = new Client(host);
    client.hello = await this.#await(client, client.next("hello"));
    this.#patienceMs = client.hello.patience_ms;
    const name = hex(this.identity.key).slice(0, 16);
    const { code } = await this.#request(client, "auth", client.credentials(name, this.identity));
    if (!code) return client;
    client.socket.terminate();
    throw new Lost(code);
  }

  /** Asks on the present connection, or on the one that `moved` leads to. */
  async #follow(type, fields) {
    for (let wait = FIRST_RETRY_MS / 2, tries = 0; tries < 50; wait *= 2, tries++) {
      const reply = await this.#request(this.client, type, fields);
      if (reply.t === "ok") return reply;
      const there = reply.url && (await this.#dial(new URL(reply.url).host).catch(onlyLost));
      if (there) {
        this.close();
        this.client = there;
      } else {
        await about(Math.min(wait, LONGEST_SEEK_PAUSE_MS));
      }
    }
    throw new Lost(`${type} is refused again and again.`);
  }

  async #join() {
    const { seq } = await this.#follow("join", { match: this.#match });
    // One command may have been committed with its answer still on the way.
    assert.ok([0, 1].includes(seq - this.seq), `The server has ${seq} after ${this.seq}.`);
    this.#joinedOn = this.client;
  }

  /** Does something with its match joined, from the balancer again whenever the node is lost. */
  async #insist(act) {
    const until = Date.now() + GIVE_UP_MS;
    for (let wait = FIRST_RETRY_MS; ; wait = Math.min(2 * wait, LONGEST_RETRY_MS)) {
      try {
        this.client ??= await this.#dial(this.#home);
        wait = FIRST_RETRY_MS;
        if (this.#match && this.#joinedOn !== this.client) await this.#join();
        return await act();
      } catch (error) {
        onlyLost(error);
        assert.ok(Date.now() < until, error.message);
        if (/closed: 1001/.test(error.message)) wait = HANDOVER_MS;
        this.close();
        await about(wait);
      }
    }
  }

  /** A request that must succeed in the end. */
  ask(type, fields) {
    return this.#insist(() => this.#follow(type, fields));
  }

  enter(match) {
    this.#match = match;
    return this.#insist(() => {});
  }

  /** Sends it again under the same `seq` until it is acknowledged, even if it was applied. */
  async command(cmd) {
    await this.ask("cmd", { seq: this.seq + 1, cmd });
    this.seq++;
  }

  /** Its match's `over`. */
  ended() {
    return this.#insist(
      () => this.client.over ?? this.#await(this.client, this.client.next("over")),
    );
  }

  close() {
    this.client?.socket.terminate();
    this.client = undefined;
  }
}

function onlyLost(error) {
  if (!(error instanceof Lost)) throw error;
}

/** A roamer in every seat of a new match, which is made with those fields. */
export async function seatRoamers(cluster, fields) {
  const players = Array.from({ length: fields.seats ?? 1 }, () => new Roamer(cluster));
  const { match } = await players[0].ask("create", fields);
  for (const player of players) await player.enter(match);
  return { match, players };
}
