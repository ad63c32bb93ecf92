/** A real skepd on a free loopback port. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "./client.mjs";
import { Identity } from "./keys.mjs";
import { newDatabase } from "./postgres.mjs";
import { launch, scratchFolder } from "./programs.mjs";
import { playRun, simulate } from "./runs.mjs";
import { sql } from "./sql.mjs";

export const MONITORED = ["--metrics-listen", "127.0.0.1:0"];

/** With SKEP_TEST_STORE, a PostgreSQL database stands in for each data folder. */
const stores = new Map();
function storeFor(data) {
  const server = process.env.SKEP_TEST_STORE;
  if (server && !stores.has(data)) stores.set(data, newDatabase(server));
  return stores.get(data);
}

class Server {
  #clockFile;
  #options;
  #process;
  #players = 0;

  constructor(options) {
    this.#options = options;
    this.data = options.data ?? join(scratchFolder(), "data");
    this.store = "store" in options ? options.store : storeFor(this.data);
    this.port = options.port ?? 0;
    if (options.clock) {
      this.#clockFile = join(scratchFolder(), "clock");
      this.setClock(options.clock);
    }
  }

  /** Sets the time of day, such as "2031-03-04T12:00Z", of a server that was given a `clock`. */
  setClock(time) {
    const seconds = Math.round((new Date(time) - Date.now()) / 1000);
    writeFileSync(`${this.#clockFile}.new`, `${seconds < 0 ? "" : "+"}${seconds}`);
    renameSync(`${this.#clockFile}.new`, this.#clockFile);
  }

  get #clockSettings() {
    return {
      LD_PRELOAD: "/usr/$LIB/faketime/libfaketimeMT.so.1",
      FAKETIME_TIMESTAMP_FILE: this.#clockFile,
      FAKETIME_NO_CACHE: "1",
      FAKETIME_DONT_FAKE_MONOTONIC: "1",
    };
  }

  /** For `sql`. */
  get database() {
    return this.store ?? join(this.data, "skep.db");
  }

  /** What no client may know yet, read as the operator could. */
  seedOf(match) {
    return sql(this.database, `SELECT seed FROM matches WHERE id = '${match}'`);
  }

  /** Starts it, and after `stop` or `kill` starts it again, with the same port and data. */
  async start(changes = {}) {
    const {
      args = [],
      rateLimit = false,
      program = "skepd",
      ulimit,
      within,
      ...rest
    } = { ...this.#options, ...changes };
    const words = ["--listen", `127.0.0.1:${this.port}`, "--data", this.data, ...args];
    if (this.store) words.push("--store", this.store);
    if (!rateLimit) words.push("--no-rate-limit");
    const env = { ...rest.env, ...(this.#clockFile && this.#clockSettings) };
    this.#process = launch(program, words, { env, ulimit, within });
    const { child, ended } = this.#process;
    const [line] = await Promise.race([once(child.stdout, "data"), ended.then(() => [])]);
    assert.ok(line, `skepd did not start:\n${this.log}`);
    this.url = line.trim();
    this.port ||= Number(new URL(this.url).port);
    this.host = `127.0.0.1:${this.port}`;
  }

  get pid() {
    return this.#process.child.pid;
  }

  /** What it has written to stderr since it last started. */
  get log() {
    return this.#process.output.stderr;
  }

  /** Fails if its loop spins, which takes a large share of a second even on a busy machine. */
  async assertIdle() {
    const hundredths = () => {
      const fields = readFileSync(`/proc/${this.pid}/stat`, "utf8").split(") ")[1].split(" ");
      return Number(fields[11]) + Number(fields[12]);
    };
    const before = hundredths();
    await sleep(1000);
    assert.ok(hundredths() - before < 10, "It spins.");
  }

  /** Sets a soft limit of the running server, such as "nofile", to a number or "unlimited". */
  limit(resource, value) {
    execFileSync("prlimit", [`--pid=${this.pid}`, `--${resource}=${value}:`]);
  }

  /** Waits until the log matches, and gives the match. */
  async logged(pattern) {
    const { child, ended } = this.#process;
    while (!pattern.test(this.log)) {
      const more = await Promise.race([once(child.stderr, "data"), ended.then(() => null)]);
      assert.ok(more || pattern.test(this.log), `skepd never logged ${pattern}:\n${this.log}`);
    }
    return pattern.exec(this.log);
  }

  /** Each sample by its name and labels, less `skep_`. The server needs MONITORED among its `args`. */
  async metrics() {
    const [, url] = await this.logged(/Metrics are at (\S+metrics)/);
    const samples = (await (await fetch(url)).text()).matchAll(/^skep_(\S+) (\S+)$/gm);
    return Object.fromEntries([...samples].map(([, name, value]) => [name, Number(value)]));
  }

  async #end(signal, expected) {
    const { child, ended } = this.#process;
    if (child.killed) return;
    child.kill(signal);
    assert.equal((await ended).status, expected, `skepd ended badly:\n${this.log}`);
  }

  /** Fails unless it was still running and exits with 0, so a crash or a leak fails any test. */
  stop() {
    return this.#end("SIGTERM", 0);
  }

  kill() {
    return this.#end("SIGKILL", "SIGKILL");
  }

  /** A connection that has had `hello`. */
  connect(options = {}) {
    return Client.connect(this.host, { ca: this.#options.ca, ...options });
  }

  /** A connection that has logged in, by default as the next of Player 0, Player 1 and so on. */
  async login(name = `Player ${this.#players++}`, identity = new Identity()) {
    const client = await this.connect();
    await client.auth(name, identity);
    return client;
  }

  /** A player in every seat of a new match, which is made as Client.start makes one. */
  async fill(fields = {}) {
    const players = [await this.login()];
    const match = await players[0].start(fields);
    while (players.length < players[0].roster.seats.length) {
      players.push(await this.login());
      await players.at(-1).join(match);
    }
    return players;
  }

  /** The same, for a set-seed match in which a run's commands can be played. */
  fillFor(run) {
    const { scenario, seed, options, seats } = run.body;
    return this.fill({ scenario, kind: "set-seed", seed, options, seats: seats.length });
  }

  /** Gives {status, headers, bytes}, and `json` if that is what came. */
  async fetch(path, options) {
    const response = await fetch(`http://${this.host}${path}`, options);
    const { status, headers } = response;
    const bytes = Buffer.from(await response.arrayBuffer());
    const isJson = bytes.length > 0 && headers.get("content-type") === "application/json";
    return { status, headers, bytes, json: isJson ? JSON.parse(bytes) : undefined };
  }

  upload(body) {
    return this.fetch("/api/runs", { method: "POST", body });
  }

  /** The JSON at a path, which must be there. */
  async get(path, query = {}) {
    const { status, json } = await this.fetch(`${path}?${new URLSearchParams(query)}`);
    assert.equal(status, 200, json.message);
    return json;
  }

  /** A page of a board: {entries, next}. It is a set-seed one, unless the query has a `kind`. */
  board(scenario, { kind = "set-seed", ...query } = {}) {
    return this.get(`/api/boards/${scenario}/${kind}`, query);
  }

  /** Has the player win the joined match with a bot's moves, whatever its seed. Gives the bot's run. */
  async win(player, fields = {}) {
    const run = await simulate({ seed: this.seedOf(player.match), ...fields });
    assert.equal(run.body.result.outcome, "won");
    await playRun([player], run);
    return run;
  }
}

/**
 * Options: `args`, `port`, `data`, `store` (a URL, or null for SQLite), `env`, `ulimit`,
 * `within`, `program`, `clock`, `ca` to trust, and `rateLimit` to leave the rates on.
 */
export async function startServer(t, options = {}) {
  const server = new Server(options);
  await server.start();
  t.after(() => server.stop());
  return server;
}

/** Checks that an HTTP response is that refusal, with a sentence that matches. */
export function assertRefusal(response, status, code, sentence = /\w/) {
  assert.deepEqual([response.status, response.json?.code], [status, code], response.json?.message);
  assert.match(response.json.message, sentence);
}
