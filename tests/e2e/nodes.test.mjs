/** Three nodes are one server, whichever of them a player reaches. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { errandsPack, Saga } from "./harness/campaign.mjs";
import { eventually, startCluster } from "./harness/cluster.mjs";
import { certify } from "./harness/front.mjs";
import {
  Client,
  flagsFor,
  hex,
  Identity,
  playRun,
  run,
  simulateWin,
  skepd,
  startServer,
} from "./harness/index.mjs";

test("three nodes are one server", async (t) => {
  const [boss, pack] = [new Identity(), errandsPack()];
  const cluster = await startCluster(t, { args: ["--admins", hex(boss.key), "--pack", pack] });
  const [a, b, c] = cluster.nodes;
  const admin = async (node, ...words) => {
    const { status, stderr } = await run("skep", ["admin", ...flagsFor(node, boss), ...words]);
    assert.equal(status, 0, stderr);
  };
  const sentTo = async (node, client, type, fields) =>
    assert.equal((await client.refused(type, fields, "moved")).url, node.url);

  await t.test("they have one key, and none puts its own address in invitations", async () => {
    const hellos = await Promise.all(cluster.nodes.map(async (one) => (await one.connect()).hello));
    assert.equal(new Set(hellos.map(({ key }) => hex(key))).size, 1);
    assert.ok(hellos.every(({ url, patience_ms }) => !url && patience_ms > 0));
    const { status, stderr } = await skepd("rotate-key", "--store", cluster.store);
    assert.equal(status, 1);
    assert.match(stderr, /Stop every node first/);
    await eventually(async () => (await a.metrics()).nodes === 3);
  });

  await t.test("the page may dial each node, and each takes the others' pages", async () => {
    const policy = (await a.fetch("/")).headers.get("content-security-policy");
    const sources = /connect-src ([^;]*)/.exec(policy)[1].split(" ");
    for (const { url } of [cluster, a, b, c])
      assert.ok(sources.includes(url.replace("http", "ws")));
    await Client.connect(new URL(b.url).host, { origin: cluster.url });
    await assert.rejects(Client.connect(new URL(b.url).host, { origin: "http://other.example" }));
  });

  await t.test("a match is listed everywhere, and played and watched where it is", async () => {
    const [ada, bob, eve] = [await a.login("Ada"), await b.login("Bob"), await c.login("Eve")];
    const match = await ada.start({ seats: 2 });
    assert.ok((await bob.ok("list")).matches.some((listed) => listed.match === match));
    await sentTo(a, bob, "join", { match });
    await sentTo(a, eve, "watch", { match });
    await (await a.login("", bob.identity)).join(match);
    await (await a.login("", eve.identity)).watch(match);

    await admin(c, "end", match);
    assert.equal((await ada.ended()).result.outcome, "lost");
  });

  await t.test("over TLS, each node's certificate is held to that node's name", async (t) => {
    const issuer = certify({ isAuthority: true });
    const [entry, owner] = await Promise.all(
      ["DNS:localhost", "IP:127.0.0.1"].map((names) => {
        const { path, keyPath } = certify({ issuer, names });
        const args = ["--admins", hex(boss.key), "--tls-cert", path, "--tls-key", keyPath];
        return startServer(t, { store: cluster.store, args, ca: issuer.cert });
      }),
    );
    const tom = await owner.login("Tom");
    const words = ["admin", ...flagsFor({ url: `https://localhost:${entry.port}` }, boss)];
    const env = { SSL_CERT_FILE: issuer.path };
    const { status, stderr } = await run("skep", [...words, "end", await tom.start()], { env });
    assert.equal(status, 0, stderr);
    await tom.ended();
  });

  await t.test("strangers who ask different nodes for a quick match meet", async () => {
    const players = await Promise.all([a.login("Quin"), b.login("Quay")]);
    const wish = { scenario: "skirmish" };
    const replies = await Promise.all(players.map((player) => player.request("quick", wish)));
    const lost = replies.findIndex(({ code }) => code === "moved");
    const there = await [a, b][1 - lost].login("", players[lost].identity);
    assert.equal((await there.ok("quick", wish)).match, replies[1 - lost].match);
    await there.until("roster", ({ started }) => started);
  });

  await t.test("there is one daily seed, one attempt at it, and one board", async () => {
    const players = await Promise.all(cluster.nodes.map((node, i) => node.login(`Daily ${i}`)));
    const daily = { scenario: "first-wave", kind: "daily" };
    const made = await Promise.all(players.map((player) => player.ok("create", daily)));
    assert.equal(new Set(made.map(({ commitment }) => hex(commitment))).size, 1);
    await (await b.login("", players[0].identity)).refused("create", daily, "daily_used");

    const win = await simulateWin({ pack });
    const { scenario, seed } = win.body;
    assert.deepEqual((await c.board(scenario, { seed })).entries, []);
    await players[0].start({ scenario, seed, kind: "set-seed" });
    await playRun(players, win);
    const { run: id } = await players[0].submit();
    assert.equal((await c.board(scenario, { seed })).entries[0].run, id);
  });

  await t.test("an admin's acts and a new name reach the other nodes, once each", async () => {
    const [mia, ned] = [await b.login("Mia"), await c.login("Ned")];
    await mia.start();
    await (await a.login("", mia.identity)).ok("rename", { name: "Maya" });
    await mia.until("roster", ({ seats }) => seats[0].name === "Maya");

    await admin(a, "announce", "Tea at five");
    await admin(a, "mute", "Maya", "Too loud");
    await mia.next("notice", ({ kind }) => kind === "mute");
    await mia.refused("chat", { to: "all", text: "Bzz" }, "muted");
    await admin(a, "ban", "Ned", "Rude");
    assert.equal((await ned.closed).code, 4002);
    const told = ned.received.filter((message) => message.t === "notice");
    assert.deepEqual(
      told.map(({ words }) => words),
      ["Tea at five", "Rude"],
    );
    const again = await b.connect();
    await again.refused("auth", again.credentials("", ned.identity), "banned");
    await eventually(() => cluster.query("SELECT count(*) FROM edicts") === "0");
  });

  await t.test("a hub collects a mission from another node, and takes one with it", async () => {
    const home = await a.login("Sue");
    const saga = await Saga.begin(home);
    const away = await b.login("", home.identity);
    const embark = async (quest) => {
      await home.command({ do: "plan", quest });
      await home.command({ do: "embark" });
      await sentTo(a, away, "continue", { match: saga.hub });
      await away.join((await home.ok("continue", { match: saga.hub })).match);
    };
    await embark("chores");
    await away.command({ do: "end_turn" });
    await away.ended();
    await saga.enter();
    assert.ok(saga.isHome);
    assert.equal(cluster.query(`SELECT count(*) FROM matches WHERE id = '${away.match}'`), "0");

    await embark("fetch");
    await home.ok("abandon", { match: saga.hub });
    assert.equal((await away.next("removed")).match, away.match);
  });

  await t.test(
    "while the database is away commands are refused, and then play goes on",
    async () => {
      const ada = await a.login("Ida");
      await ada.start();
      const letter = { seq: 1, cmd: { do: "end_turn" } };
      await cluster.postgres.stop();
      await eventually(async () => (await a.fetch("/readyz")).status === 503);
      await ada.refused("cmd", letter, "store_failed", /database/);
      await ada.ok("echo");
      await cluster.postgres.start();
      await eventually(async () => (await ada.request("cmd", letter)).t === "ok");
      assert.equal(ada.view.rows("game")[0].turn, 2);
    },
  );
});
