/** The end of a match: the itemised score, the splits, and the way onto the board. */

import { decode } from "@msgpack/msgpack";
import { useMemo, useState } from "preact/hooks";
import { nameOf } from "../../game/catalogue";
import { proveSeed } from "../../net/commitments";
import type { Over, Receipt, RunBody } from "../../net/messages";
import { stopwatch, t } from "../../text/text";
import { useAttempt } from "../hooks";
import { Leaderboard, RunLink } from "../leaderboard";
import { type Plan, startMatch } from "../lobby/setup";
import { MatchRatings } from "../ratings";
import { LOBBY_LINK, linkTo } from "../route";
import { Charts } from "../screens/charts";
import { Rematch } from "../together/rematch";
import { Emblem, Icon, Modal, Problem } from "../widgets";
import { usePlay } from "./context";
import { boardOf } from "./splits";

function planOf(body: Uint8Array): Plan & { seed: string } {
  const { scenario, kind, seed, options, seats } = decode(body) as RunBody;
  return {
    scenario,
    kind,
    seed,
    options,
    seats: seats.length,
    teams: seats.map(({ team }) => team),
  };
}

function Scoresheet({ total }: { total: number }) {
  const { view, catalogue } = usePlay();
  return (
    <div class="scoresheet">
      <table>
        <caption>{t("hud.score")}</caption>
        <tbody>
          {view.all("score").map(({ id, def, points }) => (
            <tr key={id}>
              <td>
                {nameOf(catalogue.at("scores", def))}{" "}
                <small>{catalogue.at("scores", def).about}</small>
              </td>
              <td class="number">{points}</td>
            </tr>
          ))}
          <tr class="total">
            <td>{t("results.total")}</td>
            <td class="number">{total}</td>
          </tr>
        </tbody>
      </table>
      <table>
        <caption>{t("results.splits")}</caption>
        <tbody>
          {view.all("objective").map(({ id, def, turn }) => (
            <tr key={id} class={turn ? "" : "muted"}>
              <td>{nameOf(catalogue.at("objectives", def))}</td>
              <td class="number">{turn ? t("hud.turn", { turn }) : t("results.unmet")}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Who won a contest, or else why a game was lost. */
function Reason() {
  const { colony, view, seat } = usePlay();
  const won = view.all("team").flatMap(({ number, outcome }) => (outcome === "won" ? number : []));
  const winners = view.all("seat").filter(({ team }) => won.includes(team));
  if (winners.length === 0) return <p>{t(seat.out ? "results.fallen" : "results.late")}</p>;
  const players = winners.map(({ number }) => colony.playerName(number)).join(", ");
  return colony.scenario.contest && colony.view.all("seat").length > 1 ? (
    <p>{t("results.winners", { players })}</p>
  ) : null;
}

/** The scenario's cast: its hero after a win, and its last after a defeat. */
function Standard({ won }: { won: boolean }) {
  const { colony, catalogue, seat } = usePlay();
  const id = colony.scenario.art?.cast?.at(won ? 0 : -1);
  return id ? <Emblem entry={catalogue.find("pieces", id)} team={seat.team} /> : null;
}

function verdict({ rank, best }: Receipt): string {
  if (rank === null) return t("results.unranked");
  return t(best === false ? "results.notBest" : "results.ranked", { rank });
}

export function Results({ over, onClose }: { over: Over; onClose(): void }) {
  const { colony } = usePlay();
  const { match } = colony;
  const { outcome, turns, score } = over.result;
  const [receipt, setReceipt] = useState<Receipt>();
  const attempt = useAttempt();
  const plan = useMemo(() => over.body && planOf(over.body), [over]);
  const setSeed = plan?.kind === "set-seed";
  const board = boardOf(match);
  const ranks = board && outcome === "won";
  const proof = proveSeed(match.id, over);
  const submit = async (): Promise<void> => setReceipt(await match.submit(over));
  const again = async (): Promise<void> =>
    plan &&
    startMatch(
      match.connection,
      { ...plan, seed: setSeed ? plan.seed : undefined },
      match.admission.ghost,
    );
  return (
    <Modal
      title={t(outcome === "won" ? "results.won" : "results.lost")}
      class={`results ${outcome}`}
      corner={<Standard won={outcome === "won"} />}
      onClose={onClose}
    >
      <p class="muted">
        {t("results.summary", {
          scenario: nameOf(colony.scenario),
          count: turns,
        })}
        {over.time_ms && ` · ${stopwatch(over.time_ms)}`}
      </p>
      <Reason />
      <div class="halves">
        <Scoresheet total={score} />
        <Charts />
      </div>
      <MatchRatings match={match} />
      {proof && (
        <p class={proof === "swapped" ? "problem proof" : "muted proof"}>{t(`proof.${proof}`)}</p>
      )}
      {receipt ? (
        <p class="good verdict" role="status">
          {verdict(receipt)}{" "}
          {over.body && (
            <span class="uses">
              <a href={linkTo({ replay: receipt.run })} title={t("run.watch")}>
                <Icon name="play" />
              </a>
              <RunLink run={receipt.run} />
            </span>
          )}
        </p>
      ) : (
        !match.watching && (
          <button
            type="button"
            class={ranks ? "primary" : ""}
            disabled={attempt.busy}
            onClick={() => attempt.run(submit)}
          >
            {t(ranks ? "results.submit" : "results.save")}
          </button>
        )
      )}
      <Problem text={attempt.problem} />
      {board && (
        <Leaderboard key={receipt?.run} query={board} ownKey={match.connection.identity.keyHex} />
      )}
      <div class="buttons">
        <button type="button" onClick={onClose}>
          {t("results.look")}
        </button>
        {!match.watching && !colony.seating.closes && <Rematch match={match} />}
        {plan?.seats === 1 && !colony.seating.closes && (
          <button type="button" disabled={attempt.busy} onClick={() => attempt.run(again)}>
            {t("results.again")}
          </button>
        )}
        <a class="button" href={LOBBY_LINK}>
          {t("common.lobby")}
        </a>
      </div>
    </Modal>
  );
}
