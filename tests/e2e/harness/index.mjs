/**
 * What tests need in order to use the built programs from outside. It is written from
 * docs/protocol.md and shares no code with the server or its clients.
 *
 *     test("a run is ranked", async (t) => {
 *       const server = await startServer(t);
 *       const ada = await server.login("Ada");
 *       const run = await simulateWin();
 *       await ada.start({ scenario: "first-wave", kind: "set-seed", seed: run.body.seed });
 *       await playRun([ada], run);
 *       assert.equal((await ada.submit()).rank, 1);
 *     });
 *
 * A server is stopped when the test that started it ends. The programs are taken from
 * the folder in SKEP_BIN, or from build/bin.
 */
export { Client } from "./client.mjs";
export { Crowd } from "./crowd.mjs";
export { hash, hex, Identity, isSigned } from "./keys.mjs";
export { startPostgres } from "./postgres.mjs";
export { launch, programPath, run, scratchFolder, skepd } from "./programs.mjs";
export { RawSocket, UPGRADE } from "./raw.mjs";
export {
  byAnother,
  disguised,
  editedPack,
  flagsFor,
  packWith,
  playRun,
  readRun,
  signRun,
  simulate,
  simulateWin,
  twoWins,
  verify,
} from "./runs.mjs";
export { assertRefusal, MONITORED, startServer } from "./server.mjs";
export { sql } from "./sql.mjs";
export { View } from "./view.mjs";
