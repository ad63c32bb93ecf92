/** The pages of boards, players and runs, and blind and daily play. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { decode, encode } from "@msgpack/msgpack";
import {
  disguised,
  hash,
  hex,
  Identity,
  simulateWin,
  startServer,
  twoWins,
} from "../e2e/harness/index.mjs";
import { save, shoot } from "./company.mjs";
import { openPlayer } from "./player.mjs";

const WIDE = process.env.SKEP_SHOTS ? { width: 1280, height: 1100 } : undefined;
const CROWD = 205;

const link = ({ page }, name) => page.getByRole("link", { name, exact: true }).first();
const showsRank = ({ page }, rank) =>
  page.locator(`.leaderboard tbody tr:first-child td:first-child:text-is("${rank}")`).waitFor();

test("a long board is paged, charted and exported, with no login", async (t) => {
  const day = (offset) => Date.now() - offset * 24 * 3600 * 1000;
  const server = await startServer(t, { clock: day(30) });
  const [worse, better] = await twoWins();
  const crowd = Array.from({ length: CROWD - 1 }, (_, number) => disguised(worse, number));
  for (const { bytes } of crowd) assert.equal((await server.upload(bytes)).status, 201);
  server.setClock(day(9));
  await server.upload(better.bytes);
  await server.login("<img src=x>", better.identity);
  const url = `${server.url}/#board=first-wave&seed=${worse.body.seed}`;
  const ada = await openPlayer(t, url, { identity: crowd[118].identity, viewport: WIDE });
  await showsRank(ada, 1);
  assert.equal((await ada.texts(".leaderboard .who"))[0], "<img src=x>");
  assert.deepEqual(await ada.texts(".leaderboard h2"), [`${CROWD} players`]);
  assert.equal((await ada.texts(".chart circle")).length, 2);
  await shoot(ada, "board");
  await link(ada, "Next").click();
  await showsRank(ada, 26);
  await link(ada, "Around me").click();
  await showsRank(ada, 108);
  assert.deepEqual(await ada.texts(".own td:first-child"), ["120"]);
  await link(ada, "Previous").click();
  await showsRank(ada, 83);

  const places = Array.from({ length: CROWD }, (_, index) => index + 1);
  const csv = readFileSync(await save(ada, ada.button("Export CSV")), "utf8").split("\r\n");
  assert.deepEqual(
    csv.map((line) => line.split(",")[0]),
    ["\ufeffrank", ...places.map(String), ""],
  );
  const json = JSON.parse(readFileSync(await save(ada, ada.button("Export JSON")), "utf8"));
  assert.deepEqual([json.seed, json.entries.map(({ rank }) => rank)], [worse.body.seed, places]);

  await link(ada, "Top").click();
  await ada.page.setViewportSize({ width: 390, height: 844 });
  await showsRank(ada, 1);
  assert.equal(await ada.page.evaluate(() => document.documentElement.scrollWidth), 390);
  await shoot(ada, "board-phone");
  await link(ada, "<img src=x>").click();
  await ada.page.getByText("No. 1").waitFor();
  assert.deepEqual(await ada.texts("h1"), ["<img src=x>"]);
});

test("a run gets a video and a report, and a moderator strikes it, undoes that and reviews it", async (t) => {
  const admin = new Identity();
  const server = await startServer(t, { args: ["--admins", hex(admin.key)] });
  const run = await simulateWin();
  await server.upload(run.bytes);
  const ada = await openPlayer(t, server.url, {
    name: "Ada",
    identity: run.identity,
    viewport: WIDE,
  });
  await link(ada, "Your page").click();
  await link(ada, "About this run").click();
  await ada.set("Link to a video of it", "https://video.example/ada");
  await ada.button("Save the link").click();
  await ada.page.locator('a[href="https://video.example/ada"][rel~=noopener]').waitFor();
  await ada.set("Turn", "4");
  await ada.set("What looks wrong there?", "<b>Too quick.</b>");
  await ada.button("Report this run").click();
  await ada.page.getByText("1 report awaits a moderator.").waitFor();
  assert.equal(await ada.button("Strike").count(), 0);

  const mod = await openPlayer(t, server.url, { name: "Mod", identity: admin, viewport: WIDE });
  await link(mod, "Reported runs").waitFor();
  await shoot(mod, "lobby");
  await link(mod, "Reported runs").click();
  await mod.page.getByText("<b>Too quick.</b>").waitFor();
  await link(mod, "Rule on it").click();
  await mod.set("Reason, which everyone can read", "Spliced.");
  await mod.button("Strike").click();
  await mod.page.getByText("Struck by a moderator: Spliced.").waitFor();
  await shoot(mod, "run");
  assert.deepEqual((await server.board("first-wave", { seed: run.body.seed })).entries, []);
  await mod.button("Undo the ruling").click();
  await mod.page.getByText("1 report awaits a moderator.").waitFor();
  await mod.button("Mark as reviewed").click();
  await mod.page.getByText("Reviewed by a moderator").waitFor();
  await server.upload(disguised(run, 1).bytes);
  await link(mod, "Its board").click();
  await mod.page.getByText("2 players").waitFor();
  await mod.page.getByLabel("Reviewed runs only").click();
  await mod.page.getByText("1 player", { exact: true }).waitFor();
  assert.deepEqual(await mod.texts(".leaderboard .who"), ["Ada"]);
});

test("blind and daily seeds are held to their commitments", async (t) => {
  const server = await startServer(t, { clock: "2031-03-04T12:00Z" });
  const ada = await openPlayer(t, server.url, { name: "Ada", viewport: WIDE });
  await ada.start("first-wave", { Mode: "blind" });
  assert.match((await ada.texts(".splits[open] [role=timer]"))[0], /^\d+:\d\d\.\d$/);
  await ada.perform({ do: "resign" });
  assert.match((await ada.texts(".proof"))[0], /is the one that the server committed to/);
  await link(ada, "Back to the lobby").click();
  await ada.start("first-wave", { Mode: "daily" });
  await ada.perform({ do: "resign" });
  assert.match((await ada.texts(".proof"))[0], /sealed until midnight/);
  assert.equal(await ada.button("Play again").count(), 0);
  await ada.button("Sign and save the run").click();
  await ada.texts(".verdict");
  await shoot(ada, "daily");
  server.setClock("2031-03-05T00:00:02Z");
  await ada.page.getByText("is the one that the server committed to").waitFor();
  await link(ada, "Back to the lobby").click();
  await link(ada, "Your page").click();
  assert.deepEqual(await ada.texts(".attempts td.number"), ["1", "0", "0", "1"]);
  await shoot(ada, "player");

  // A server that shows another seed at the end than it committed to.
  await ada.page.routeWebSocket(/\/ws$/, (socket) => {
    socket.connectToServer().onMessage((bytes) => {
      const message = decode(bytes);
      if (message.t === "over") {
        message.body = encode({ ...decode(message.body), seed: "kinder" });
        message.digest = hash(message.body);
      }
      socket.send(Buffer.from(encode(message)));
    });
  });
  await link(ada, "Back to the lobby").click();
  await ada.page.reload();
  await ada.start("first-wave", { Mode: "blind" });
  await ada.page.getByRole("button", { name: "Menu" }).click();
  await ada.page.locator('[data-cmd*="resign"]').click();
  await ada.button("Confirm").click();
  assert.match((await ada.texts(".proof.problem"))[0], /is not the one/);
  await ada.button("Sign and save the run").click();
  assert.match((await ada.texts(".results [role=alert]"))[0], /is not the one/);
});
