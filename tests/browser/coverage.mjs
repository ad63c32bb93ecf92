/** Which test gives each command that commands.test.mjs cannot give in a sandbox. */
import assert from "node:assert/strict";

/** The server refuses these from any player. */
const HOSTS_OWN = ["time_out", "close", "arrive", "collect", "adopt"];

const ELSEWHERE = {
  campaign: ["plan", "land_at", "enlist", "excuse", "revive", "embark", "conclude"],
  caves: ["restart_room"],
  dialogue: ["answer"],
  home: ["read", "buy", "take_back", "add", "cook", "bargain", "kick", "tune"],
};

function assertGiven(player, commands) {
  const given = new Set(player.accepted.map((cmd) => cmd.do));
  assert.deepEqual(
    commands.filter((name) => !given.has(name)),
    [],
    "Commands that were not given.",
  );
}

export function assertGaveShare(player, suite) {
  assertGiven(player, ELSEWHERE[suite]);
}

export function assertGaveTheRest(player, commands) {
  const others = [...HOSTS_OWN, ...Object.values(ELSEWHERE).flat()];
  assertGiven(
    player,
    commands.filter((name) => !others.includes(name)),
  );
}
