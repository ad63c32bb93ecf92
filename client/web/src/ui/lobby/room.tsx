/** A match before its start: the seats, the invitation, and who is ready. */

import { nameOf } from "../../game/catalogue";
import type { Match } from "../../game/match";
import { BOTS } from "../../game/players";
import { fetchScenarios } from "../../net/api";
import type { Answers, Roster, Scenario } from "../../net/messages";
import { t } from "../../text/text";
import { Wordmark } from "../backdrop";
import { type Attempt, useAttempt, useLoaded } from "../hooks";
import { MatchRatings } from "../ratings";
import { LOBBY_LINK, linkTo } from "../route";
import { Chat } from "../together/chat";
import { describeTimer } from "../together/clock";
import { Conduct } from "../together/conduct";
import { Occupant, Privacy, RemoveButton } from "../together/seat";
import { Share } from "../together/share";
import { Problem } from "../widgets";
import { BackupAdvice } from "./key";

interface Parts {
  match: Match;
  roster: Roster;
  scenario?: Scenario;
  attempt: Attempt;
  ask(type: keyof Answers, fields?: object): void;
}

/** The server wants teams numbered from 0, with no gaps. */
function withoutGaps(teams: number[]): number[] {
  const used = [...new Set(teams)].sort((a, b) => a - b);
  return teams.map((team) => used.indexOf(team));
}

function TeamChoice({ match, roster: { teams, lobby }, ask, seat }: Parts & { seat: number }) {
  const team = teams[seat] ?? 0;
  const move = (to: number): void =>
    ask("arrange", { teams: withoutGaps(teams.map((old, i) => (i === seat ? to : old))) });
  if (!match.owned || !lobby) return <small>{t("seat.team", { team: team + 1 })}</small>;
  return (
    <select
      aria-label={t("setup.team", { seat: seat + 1 })}
      value={team}
      onChange={(event) => move(Number(event.currentTarget.value))}
    >
      {teams.map((_, choice) => (
        <option key={choice} value={choice}>
          {t("seat.team", { team: choice + 1 })}
        </option>
      ))}
    </select>
  );
}

function SeatRow(props: Parts & { seat: number }) {
  const { match, roster, scenario, attempt, ask, seat } = props;
  const player = roster.seats[seat];
  return (
    <li>
      <Occupant match={match} seat={seat} />
      <Conduct match={match} seat={seat} />
      {roster.lobby && !match.watching && !player && (
        <button type="button" onClick={() => ask("sit", { seat })}>
          {t("seat.sit")}
        </button>
      )}
      {match.owned && !player?.key && (
        <select
          aria-label={t("seat.botIn", { seat: seat + 1 })}
          value={player?.bot ?? ""}
          onChange={(event) => ask("bot", { seat, bot: event.currentTarget.value || null })}
        >
          <option value="">{t("bot.none")}</option>
          {BOTS.map((bot) => (
            <option key={bot} value={bot}>
              {t(`bot.${bot}`)}
            </option>
          ))}
        </select>
      )}
      {match.owned && <RemoveButton match={match} seat={seat} attempt={attempt} />}
      {scenario?.contest && <TeamChoice {...props} />}
    </li>
  );
}

function AddSeat({ match, roster: { teams, lobby }, scenario, ask }: Parts) {
  if (!match.owned || !lobby || !scenario || teams.length >= scenario.max_seats) return null;
  const team = scenario.contest ? Math.max(...teams) + 1 : 0;
  return (
    <button type="button" onClick={() => ask("arrange", { teams: [...teams, team] })}>
      {t("room.addSeat")}
    </button>
  );
}

function Readiness({ match, roster, ask }: Parts) {
  const { identity } = match.connection;
  const own = roster.seats.find((player) => identity.is(player?.key));
  const force = roster.seats.some((player) => player && player !== own && !player.ready);
  if (match.watching) return <p role="status">{t("watch.waiting")}</p>;
  if (!roster.lobby) return <p role="status">{t("room.whenFull")}</p>;
  if (!match.owned)
    return (
      <>
        <button
          type="button"
          class={own?.ready ? "" : "primary"}
          onClick={() => ask("ready", { on: !own?.ready })}
        >
          {t(own?.ready ? "room.unready" : "room.ready")}
        </button>
        <small>{t("room.hostStarts")}</small>
      </>
    );
  return (
    <>
      <button type="button" class={force ? "" : "primary"} onClick={() => ask("start", { force })}>
        {t(force ? "room.force" : "room.start")}
      </button>
      {roster.seats.includes(null) && <small>{t("room.dropsSeats")}</small>}
    </>
  );
}

export function Room({ match, roster }: { match: Match; roster: Roster }) {
  const { connection, catalogue, seating } = match;
  const attempt = useAttempt();
  const scenarios = useLoaded(fetchScenarios, connection.status === "lost").value;
  const parts: Parts = {
    match,
    roster,
    scenario: scenarios?.find(({ id }) => id === seating?.scenario),
    attempt,
    ask: (type, fields) => attempt.run(() => connection.request(type, fields)),
  };
  const route = { match: match.id, invite: match.invite };
  const quit = (link: string, label: string) => {
    const go = async (): Promise<void> => {
      await connection.request("quit");
      location.hash = link;
    };
    return (
      <button type="button" onClick={() => attempt.run(go)}>
        {label}
      </button>
    );
  };
  const unranked = roster.rated ? "rating.rated" : "room.unranked";
  const watchable =
    !match.watching &&
    roster.spectators &&
    roster.seats.some((player) => player?.key && !connection.identity.is(player.key));
  return (
    <main class="page room">
      <Wordmark />
      <section class="panel stack">
        <h2>{catalogue && seating && nameOf(catalogue.find("scenarios", seating.scenario))}</h2>
        <p class="muted">
          {t(roster.ranked ? "setup.set-seed" : unranked)} · {describeTimer(roster.timer)}
        </p>
        <ul class="seats">
          {roster.seats.map((_, seat) => (
            <SeatRow key={seat} {...parts} seat={seat} />
          ))}
        </ul>
        <MatchRatings match={match} />
        {(roster.ranked || roster.rated) && !match.watching && (
          <BackupAdvice identity={connection.identity} />
        )}
        <Problem text={attempt.problem} />
        <Readiness {...parts} />
        <div class="buttons">
          <AddSeat {...parts} />
          {watchable && quit(linkTo({ ...route, watch: "0" }), t("watch.instead"))}
          {!match.watching && quit(LOBBY_LINK, t("room.quit"))}
          <a class="button" href={LOBBY_LINK}>
            {t("common.lobby")}
          </a>
        </div>
      </section>
      <section class="panel stack">
        <h2>{t("room.invite")}</h2>
        <Share connection={connection} route={route} label={t("waiting.link")} />
        <Privacy match={match} attempt={attempt} />
      </section>
      <Chat match={match} />
    </main>
  );
}
