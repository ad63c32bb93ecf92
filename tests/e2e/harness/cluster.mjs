/** Three nodes on one PostgreSQL, behind HAProxy with the configuration that deploy/ ships. */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { startPostgres } from "./postgres.mjs";
import { MONITORED, startServer } from "./server.mjs";
import { sql } from "./sql.mjs";

const CONFIG = fileURLToPath(new URL("../../../deploy/cluster/haproxy.cfg", import.meta.url));
const NODES = 3;

/** Waits for a condition that nothing announces, and gives its value. */
export async function eventually(condition) {
  for (const until = Date.now() + 120_000; ; await sleep(100)) {
    const value = await condition();
    if (value) return value;
    assert.ok(Date.now() < until, `It never came about that ${condition}`);
  }
}

/** Below those that the system hands out, so that none is taken while its node is down. */
async function freePorts(count) {
  const holders = [];
  while (holders.length < count) {
    const holder = createServer().listen(randomInt(10_000, 30_000), "127.0.0.1");
    await once(holder, "listening").then(
      () => holders.push(holder),
      () => {},
    );
  }
  const ports = holders.map((holder) => holder.address().port);
  await Promise.all(holders.map((holder) => once(holder.close(), "close")));
  return ports;
}

function startBalancer(t, front, doors, nodes) {
  const env = { PATH: `${process.env.PATH}:/usr/sbin`, SKEP_BIND: `127.0.0.1:${front}` };
  for (const [i, node] of nodes.entries()) {
    env[`SKEP_BIND_${i + 1}`] = `127.0.0.1:${doors[i]}`;
    env[`SKEP_NODE_${i + 1}`] = node.host;
  }
  const child = spawn("haproxy", ["-db", "-n", "2000", "-f", CONFIG], { env, stdio: "ignore" });
  const end = () => child.kill("SIGKILL");
  process.on("exit", end);
  t.after(end);
}

/**
 * Gives `url` and `host` of the balancer, `nodes` as startServer gives them, `postgres`, and its
 * `store`. A node's `url` leads to it through HAProxy, and its `host` directly. Options: `args` for
 * every node, `rateLimit`, and the `name` under which players reach them all.
 */
export async function startCluster(t, { args = [], name = "127.0.0.1", rateLimit } = {}) {
  const postgres = await startPostgres();
  const store = postgres.newDatabase();
  const [front, ...ports] = await freePorts(1 + 2 * NODES);
  const doors = ports.splice(NODES);
  const hosts = [front, ...doors].map((port) => `${name}:${port}`);
  const shared = ["--hosts", `${hosts},127.0.0.1`, ...MONITORED, ...args];
  const nodes = await Promise.all(
    ports.map((port, i) => {
      const own = ["--public-url", `http://${hosts[i + 1]}`];
      return startServer(t, { port, store, rateLimit, args: [...shared, ...own] });
    }),
  );
  startBalancer(t, front, doors, nodes);

  const query = (text) => sql(store, text);
  const cluster = {
    host: hosts[0],
    url: `http://${hosts[0]}`,
    nodes,
    postgres,
    store,
    query,
    /** The node that has a match, if any does. */
    ownerOf(match) {
      const url = query(
        `SELECT url FROM matches JOIN nodes ON nodes.id = node WHERE matches.id = '${match}'`,
      );
      return nodes.find((node) => node.url === url);
    },
    /** The ids of the running matches that a node has. */
    matchesOf: ({ url }) =>
      query(
        `SELECT matches.id FROM matches JOIN nodes ON nodes.id = node
         WHERE url = '${url}' AND ended_ms IS NULL`,
      ).match(/\w+/g) ?? [],
    isListed: ({ url }) => query(`SELECT count(*) FROM nodes WHERE url = '${url}'`) === "1",
    /** Waits until the balancer gives players to a node. */
    ready: () =>
      eventually(() =>
        fetch(`http://127.0.0.1:${front}/readyz`).then(
          ({ ok }) => ok,
          () => false,
        ),
      ),
  };
  await cluster.ready();
  return cluster;
}
