/** The speedrunner's panel: a timer, splits against a best run or a ghost, and the restart. */

import { bytesToHex } from "@noble/hashes/utils";
import { useEffect, useState } from "preact/hooks";
import { nameOf } from "../../game/catalogue";
import { isForGame, keycap } from "../../game/keys";
import type { Match } from "../../game/match";
import { type SplitRow, splitRows } from "../../game/splits";
import { type BoardQuery, fetchTraining, liveSplitUrl, type Training } from "../../net/api";
import { noteCommitment } from "../../net/commitments";
import type { Split } from "../../net/messages";
import { signed, stopwatch, t } from "../../text/text";
import { useAttempt, useBindings, useLoaded } from "../hooks";
import { linkTo } from "../route";
import { Icon, Problem } from "../widgets";
import { usePlay } from "./context";
import { Tip } from "./tip";

const OPEN_ITEM = "skep.splits";

export function boardOf({ seating, roster }: Match): BoardQuery | undefined {
  if (!seating || !roster?.ranked) return undefined;
  const { scenario, kind, seed, options, pack, closes } = seating;
  const day = closes ? new Date(closes - 1).toISOString().slice(0, 10) : undefined;
  return { scenario, kind, seed, options, day, seats: roster.seats.length, pack: bytesToHex(pack) };
}

export function canRestart({ watching, seating, roster }: Match): boolean {
  const people = roster?.seats.filter((player) => player?.key) ?? [];
  return !watching && !seating?.closes && !seating?.hub && people.length === 1;
}

export async function restart({ connection, admission }: Match): Promise<void> {
  const { match, invite, commitment } = await connection.request("restart");
  noteCommitment(match, commitment);
  location.replace(linkTo({ match, invite, ghost: admission.ghost }));
}

/** It shows the server's time, which goes on while the page is closed. */
function Timer({ match: { clock, over }, decimals }: { match: Match; decimals: number }) {
  const [now, setNow] = useState(performance.now());
  useEffect(() => {
    const tick = (): void => setNow(performance.now());
    const timer = over ? undefined : setInterval(tick, 1000 / 10 ** decimals);
    return () => clearInterval(timer);
  }, [!over, decimals]);
  if (!clock) return null;
  const running = clock.elapsed_ms + Math.max(0, now - clock.at);
  return (
    <b role="timer">{over?.time_ms ? stopwatch(over.time_ms) : stopwatch(running, decimals)}</b>
  );
}

function Lead({ by, text }: { by: number; text: string }) {
  return <span class={by > 0 ? "bad" : by < 0 ? "good" : ""}>{text}</span>;
}

function TurnCell({ row: { own, rival } }: { row: SplitRow }) {
  const by = own && rival && own.turn - rival.turn;
  return (
    <td class="number">
      {(own ?? rival)?.turn}
      {!!by && <Lead by={by} text={` ${signed(by)}`} />}
    </td>
  );
}

function TimeCell({ row: { own, rival, gold, best } }: { row: SplitRow }) {
  const time = (own ?? rival)?.time_ms;
  const by = own?.time_ms && rival?.time_ms ? own.time_ms - rival.time_ms : undefined;
  return (
    <td class={gold ? "number gold" : "number"}>
      {time ? stopwatch(time, 1) : ""}
      {by !== undefined && (
        <Lead
          by={by}
          text={`${by < 0 ? "−" : "+"}${stopwatch(Math.abs(by), 1).replace(/^0:0?/, "")}`}
        />
      )}
      {!own && !!best?.time_ms && (
        <small>{t("splits.best", { time: stopwatch(best.time_ms, 1) })}</small>
      )}
    </td>
  );
}

function Rows({ rows }: { rows: SplitRow[] }) {
  const { catalogue } = usePlay();
  return (
    <table>
      <thead>
        <tr>
          <td />
          <th class="number">{t("splits.turn")}</th>
          <th class="number">{t("board.time")}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.objective} class={row.own ? "" : "muted"} data-split={row.objective}>
            <td>{nameOf(catalogue.find("objectives", row.objective))}</td>
            <TurnCell row={row} />
            <TimeCell row={row} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Rival({ training }: { training?: Training }) {
  const { colony, view } = usePlay();
  const { ghost, ghostProblem, admission } = colony.match;
  if (!ghost)
    return (
      <>
        <Problem text={ghostProblem} />
        <small>{t(training?.splits.length ? "splits.againstBest" : "splits.noBest")}</small>
        {training?.run && colony.seating.kind === "set-seed" && (
          <a href={linkTo({ ...admission, ghost: training.run })}>{t("ghost.own")}</a>
        )}
      </>
    );
  const { turn } = view.game;
  const { turns } = ghost.result;
  const lead =
    colony.score - (ghost.frames[turn - (view.game.over ? 0 : 1)]?.score ?? ghost.result.score);
  return (
    <p class="ghost">
      <Icon name="ghost" color="#bfe3ff" />
      <span>
        {t(turn > turns ? "ghost.finished" : "ghost.finishes", { turn: turns })}{" "}
        <Lead by={-lead} text={t("ghost.lead", { lead: lead ? signed(lead) : "±0" })} />
      </span>
    </p>
  );
}

/** The restart's key works only while the panel is open, so that a slip costs a newcomer nothing. */
function Restart({ match }: { match: Match }) {
  const attempt = useAttempt();
  const go = (): void => {
    if (!attempt.busy) attempt.run(() => restart(match));
  };
  useBindings({ restart: go }, (event) => isForGame(event) || !!document.querySelector(".results"));
  return (
    <>
      <button type="button" onClick={go}>
        {t("splits.restart")} <kbd>{keycap("restart")}</kbd>
      </button>
      <Problem text={attempt.problem} />
    </>
  );
}

export function Splits() {
  const { colony, coach, view, catalogue } = usePlay();
  const { match, seating } = colony;
  const { connection, ghost } = match;
  const board = match.watching ? undefined : boardOf(match);
  const compared = board?.kind === "daily" ? undefined : board;
  const isShown = !!board || (!match.watching && !!(seating.inherited || ghost));
  const objectives = view.all("objective");
  const met = objectives.filter(({ turn }) => turn).length;
  const readOwn = async (): Promise<Split[]> =>
    isShown && met ? (await connection.request("splits")).splits : [];
  const { value: own = [] } = useLoaded(readOwn, [met, match.clock?.at && connection.status]);
  const { value: training } = useLoaded(
    async () => compared && fetchTraining(compared, connection.identity.keyHex),
    compared,
  );
  const [chosen, setChosen] = useState(localStorage.getItem(OPEN_ITEM));
  const isRunner = seating.kind === "blind" || !!match.admission.ghost || !!training?.splits.length;
  const open = chosen ? chosen === "open" : isRunner && innerWidth > 800;
  // A running clock would hurry one who is being taught.
  if (!isShown || (coach.active && !isRunner && !open)) return null;
  const toggle = (event: Event): void => {
    event.preventDefault();
    localStorage.setItem(OPEN_ITEM, open ? "closed" : "open");
    setChosen(open ? "closed" : "open");
  };
  const ids = objectives.map(({ def }) => catalogue.at("objectives", def).id);
  const rival = ghost?.splits ?? training?.splits ?? [];
  return (
    <details class="panel section splits" open={open}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: a summary is a button already. */}
      <summary onClick={toggle}>
        {t("results.splits")}
        {!seating.inherited && <Timer match={match} decimals={open ? 1 : 0} />}
        <Tip title={t("results.splits")}>{t("hud.splitsAbout")}</Tip>
      </summary>
      <div>
        <Rows rows={splitRows(ids, own, rival, training?.segments ?? [])} />
        <Tip title={t("results.splits")}>{t("hud.splitRowsAbout")}</Tip>
      </div>
      <div class="stack">
        {(compared || ghost) && <Rival training={training} />}
        <div class="spread">
          {open && canRestart(match) && <Restart match={match} />}
          {compared && (
            <a
              href={liveSplitUrl(compared, connection.identity.keyHex)}
              download
              title={t("splits.export")}
            >
              .lss
            </a>
          )}
        </div>
      </div>
    </details>
  );
}
