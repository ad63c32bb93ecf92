/** A match from the moment that it is joined: the wait for the others, and then the game. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { nameOf, teamColor } from "../game/catalogue";
import { Colony } from "../game/colony";
import { Match } from "../game/match";
import type { Connection } from "../net/connection";
import { t } from "../text/text";
import { useChanges } from "./hooks";
import { Game } from "./hud/game";
import { Masthead } from "./lobby/welcome";
import { LOBBY_LINK } from "./route";
import { Field, Icon, Problem } from "./widgets";

function Antechamber({ children }: { children: ComponentChildren }) {
  return (
    <main class="page narrow">
      <Masthead />
      <section class="panel stack">
        {children}
        <a class="button" href={LOBBY_LINK}>
          {t("common.lobby")}
        </a>
      </section>
    </main>
  );
}

function Waiting({ match: { roster, catalogue, seating } }: { match: Match }) {
  return (
    <Antechamber>
      <h2>{t("waiting.title")}</h2>
      {catalogue && seating && <b>{nameOf(catalogue.find("scenarios", seating.scenario))}</b>}
      <ul class="rows">
        {roster?.seats.map((player, seat) => (
          <li key={seat} class={player ? "" : "muted"}>
            <Icon name="hex" color={player ? teamColor(player.team) : undefined} />
            <bdi>{player?.name ?? t("seat.empty")}</bdi>
            {player && <small>{t("seat.team", { team: player.team + 1 })}</small>}
          </li>
        ))}
      </ul>
      <p>{t("waiting.invite")}</p>
      <Field label={t("waiting.link")}>
        <input readOnly value={location.href} onFocus={(event) => event.currentTarget.select()} />
      </Field>
    </Antechamber>
  );
}

export function MatchScreen({ connection, id }: { connection: Connection; id: string }) {
  const match = useMemo(() => new Match(connection, id), []);
  useLayoutEffect(() => {
    match.enter();
    return () => match.leave();
  }, []);
  useChanges(match);
  const { seating, catalogue, roster, view, problem } = match;
  const ready = seating && catalogue && view && roster?.started;
  const colony = useMemo(() => ready && new Colony(match, seating, catalogue), [!!ready]);
  if (problem)
    return (
      <Antechamber>
        <Problem text={problem} />
      </Antechamber>
    );
  if (colony) return <Game colony={colony} />;
  if (roster && !roster.started) return <Waiting match={match} />;
  return <p class="page loading">{t("app.loading")}</p>;
}
