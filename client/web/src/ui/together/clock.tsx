/** Turn timers and the pause. */

import { useEffect, useState } from "preact/hooks";
import type { Match } from "../../game/match";
import type { Timer } from "../../net/messages";
import { t } from "../../text/text";
import { useAttempt } from "../hooks";
import { IconButton, Tip } from "../hud/tip";
import { Icon, Problem } from "../widgets";

const TICK_MS = 500;
const URGENT_MS = 10_000;

function duration(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours >= 24) return t("clock.days", { days: Math.floor(hours / 24), hours: hours % 24 });
  if (hours > 0) return t("clock.hours", { hours, minutes: minutes % 60 });
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

export function describeTimer(timer: Timer | undefined): string {
  if (timer?.days) return t("timer.days", { count: timer.days });
  if (!timer?.phase) return t("timer.none");
  const [phase, bank] = [duration(timer.phase * 1000), duration((timer.bank ?? 0) * 1000)];
  return t(timer.bank ? "timer.banked" : "timer.phase", { phase, bank });
}

/** What is left to the player, or else to the slowest of those who are awaited. */
export function Countdown({ match }: { match: Match }) {
  const { clock, seating, connection } = match;
  const [now, setNow] = useState(0);
  const running = clock?.running && connection.status === "online";
  useEffect(() => {
    const timer = running ? setInterval(() => setNow(performance.now()), TICK_MS) : undefined;
    return () => clearInterval(timer);
  }, [running]);
  if (typeof clock?.phase_ms !== "number" || match.over) return null;
  const own = clock.awaited.filter((seat) => seat === seating?.seat);
  const banks = (own.length > 0 ? own : clock.awaited).map((seat) => clock.bank_ms?.[seat] ?? 0);
  const passed = clock.running ? Math.max(0, now - clock.at) : 0;
  const phase = Math.max(0, clock.phase_ms - passed);
  const bank = Math.max(0, Math.max(0, ...banks) - Math.max(0, passed - clock.phase_ms));
  const urgent = own.length > 0 && phase + bank < URGENT_MS;
  return (
    <span class={urgent ? "panel clock bad" : "panel clock"} role="timer">
      <Icon name="clock" />
      <b>{duration(phase)}</b>
      {bank > 0 && <small>+{duration(bank)}</small>}
      <Tip title={t("clock.about")} />
    </span>
  );
}

export function PauseButton({ match: { roster, connection, over, seating } }: { match: Match }) {
  const attempt = useAttempt();
  if (over || seating?.kind === "blind" || !roster || !(roster.timer || roster.live)) return null;
  const voted = !!roster.seats.find((player) => connection.identity.is(player?.key))?.pause;
  const vote = (): void => attempt.run(() => connection.request("pause", { on: !voted }));
  return (
    <>
      <IconButton icon="pause" label={t("pause.ask")} pressed={voted} onClick={vote} />
      <Problem text={attempt.problem} />
    </>
  );
}

/** Says that the match is paused, or who would like it to be. */
export function PauseAlert({ match: { roster, clock, connection } }: { match: Match }) {
  const attempt = useAttempt();
  const voters = roster?.seats.filter((player) => player?.pause) ?? [];
  const voted = voters.some((player) => connection.identity.is(player?.key));
  const seated = roster?.seats.some((player) => connection.identity.is(player?.key));
  const answer = (on: boolean, label: string) => (
    <button type="button" onClick={() => attempt.run(() => connection.request("pause", { on }))}>
      {label}
    </button>
  );
  if (!clock?.paused && voters.length === 0) return null;
  const players = voters.map((player) => player?.name).join(", ");
  return (
    <div class="alert">
      <Icon name="pause" />
      {clock?.paused ? t("pause.paused") : t("pause.asked", { players })}
      {seated && !clock?.paused && !voted && answer(true, t("pause.agree"))}
      {seated && answer(false, t("pause.resume"))}
      <Problem text={attempt.problem} />
    </div>
  );
}
