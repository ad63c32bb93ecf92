/** The browser's reader of deltas and the harness's, each against the server's own snapshots. */
import assert from "node:assert/strict";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { simulateWin, startServer } from "./harness/index.mjs";

const source = fileURLToPath(new URL("../../client/web/src/game/view.ts", import.meta.url));
const bundle = buildSync({ entryPoints: [source], bundle: true, format: "esm", write: false });
const { View } = await import(
  `data:text/javascript,${encodeURIComponent(bundle.outputFiles[0].text)}`
);

function viewOf(snapshot) {
  const view = new View(...snapshot.size);
  view.apply(snapshot);
  return view;
}

test("steps and wounds, which only events tell of, leave every piece as a snapshot has it", async (t) => {
  const [server, run] = await Promise.all([startServer(t), simulateWin()]);
  const [ada] = await server.fillFor(run);
  const latest = () => ada.received.findLast((message) => message.t === "snapshot");
  const view = viewOf(latest());
  const heard = new Set();
  for (const [, command] of run.body.commands) {
    ada.received.length = 0;
    await ada.command(command);
    for (const delta of ada.received.filter((message) => message.t === "delta")) {
      for (const { name } of view.apply(delta).events) heard.add(name);
      if (delta.events?.some(Number.isInteger)) heard.add("a short step");
    }
    if (command.do !== "end_turn") continue;
    const followed = ada.view.state;
    await ada.join(ada.match);
    assert.deepEqual(followed, ada.view.state);
    assert.deepEqual(view.all("piece"), viewOf(latest()).all("piece"));
  }
  for (const name of ["a short step", "moved", "hurt"]) assert.ok(heard.has(name), name);
});
