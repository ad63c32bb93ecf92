/** A match from the moment that it is joined: the wait for the others, and then the game. */

import type { ComponentChildren } from "preact";
import { useContext, useLayoutEffect, useMemo } from "preact/hooks";
import { Colony } from "../game/colony";
import { Match } from "../game/match";
import type { Connection } from "../net/connection";
import type { Admission } from "../net/messages";
import { t } from "../text/text";
import { Wordmark } from "./backdrop";
import { Onward } from "./campaign/onward";
import { useChanges } from "./hooks";
import { Game } from "./hud/game";
import { Room } from "./lobby/room";
import { LOBBY_LINK, linkTo } from "./route";
import { Problem } from "./widgets";

export function Antechamber({ children }: { children: ComponentChildren }) {
  return (
    <main class="page narrow">
      <Wordmark />
      <section class="panel stack">
        {children}
        <a class="button" href={LOBBY_LINK}>
          {t("common.lobby")}
        </a>
      </section>
    </main>
  );
}

export function MatchScreen(props: {
  connection: Connection;
  admission: Admission;
  inCampaign?: boolean;
}) {
  const match = useMemo(() => new Match(props.connection, props.admission), []);
  useLayoutEffect(() => {
    match.enter();
    return () => match.leave();
  }, []);
  useChanges(match);
  const onward = useContext(Onward);
  const { seating, catalogue, roster, view, problem } = match;
  useLayoutEffect(() => {
    if (match.successor && props.inCampaign) onward();
    else if (match.successor)
      location.replace(linkTo({ ...match.admission, match: match.successor }));
  }, [match.successor]);
  useLayoutEffect(() => {
    if (seating?.hub && !props.inCampaign) location.replace(linkTo({ campaign: seating.hub }));
  }, [seating?.hub]);
  const ready = seating && catalogue && view && roster?.started;
  const colony = useMemo(() => ready && new Colony(match, seating, catalogue), [!!ready]);
  // A hub may have taken up another pack while this page was cut off.
  const isStale = colony && String(colony.seating.pack) !== String(seating?.pack);
  useLayoutEffect(() => {
    if (isStale) onward();
  }, [isStale]);
  if (problem)
    return (
      <Antechamber>
        <Problem text={problem} />
        {match.full && (
          <a class="button primary" href={linkTo({ ...match.admission, watch: "0" })}>
            {t("watch.go")}
          </a>
        )}
      </Antechamber>
    );
  if (colony) return <Game colony={colony} />;
  if (roster && !roster.started) return <Room match={match} roster={roster} />;
  if (roster && !view && seating?.delay)
    return (
      <Antechamber>
        <p role="status">{t("watch.early", { count: seating.delay })}</p>
      </Antechamber>
    );
  return <p class="page loading">{t("app.loading")}</p>;
}
