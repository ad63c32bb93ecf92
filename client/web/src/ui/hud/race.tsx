/** The race panel: the player's lap, speed and next checkpoint, and the standings. */

import { nameOf, teamColor } from "../../game/catalogue";
import { hexCentre, hexDistance, ORIGIN } from "../../game/hex";
import { driftOf, lapOf, nextCheckpoint, ownRacer, standingsOf } from "../../game/race";
import type { Piece } from "../../generated/schema";
import { t } from "../../text/text";
import { Emblem, Icon } from "../widgets";
import { usePlay } from "./context";
import { Section } from "./ledger";
import { Tip } from "./tip";
import { Compass } from "./top";

function Checkpoint({ racer }: { racer: Piece }) {
  const { colony, view } = usePlay();
  const tiles = nextCheckpoint(colony, racer);
  const middle = tiles[Math.floor(tiles.length / 2)];
  if (!middle) return null;
  const [from, to] = [hexCentre(racer.at), hexCentre(middle)];
  const [count, number] = [view.game.checkpoints, (racer.passed % view.game.checkpoints) + 1];
  return (
    <li>
      <Compass direction={(Math.atan2(to.z - from.z, to.x - from.x) * 3) / Math.PI} />
      <span>{number === count ? t("race.line") : t("race.next", { number, count })}</span>
      <small>{t("race.away", { count: hexDistance(racer.at, middle) })}</small>
    </li>
  );
}

function Item({ racer }: { racer: Piece }) {
  const item = usePlay().catalogue.at("actions", racer.item);
  return (
    <li class={racer.armed ? "good" : ""}>
      <Emblem entry={item} />
      <span>{nameOf(item)}</span>
      <small>{t(racer.armed ? "race.armed" : "race.held")}</small>
      <Tip title={nameOf(item)}>{item.about}</Tip>
    </li>
  );
}

function Standing({ racer }: { racer: Piece }) {
  const { colony, catalogue } = usePlay();
  const name = colony.playerName(racer.seat);
  return (
    <li>
      <Icon name="bee" color={teamColor(racer.team)} />
      <span>
        {`${racer.place}. `}
        {colony.owns(racer) ? <b>{name}</b> : name}
      </span>
      {racer.item > 0 && <Emblem entry={catalogue.at("actions", racer.item)} />}
      <small>
        {racer.finish ? t("race.finished") : t("race.onLap", { lap: lapOf(colony, racer) })}
      </small>
    </li>
  );
}

export function Race() {
  const { colony, view } = usePlay();
  const [own, standings] = [ownRacer(colony), standingsOf(colony)];
  if (!own) return null;
  const rivalled = standings.length > 1;
  return (
    <Section
      class="race"
      title={t("race.lap", { lap: lapOf(colony, own), laps: view.game.laps })}
      aside={
        rivalled && <small>{t("race.place", { place: own.place, racers: standings.length })}</small>
      }
    >
      <ul class="rows">
        <Checkpoint racer={own} />
        <li>
          <Icon name="wing" />
          <span>{t("race.speed", { speed: hexDistance(ORIGIN, driftOf(own)) })}</span>
          <Tip title={t("race.speed", { speed: hexDistance(ORIGIN, driftOf(own)) })}>
            {t("race.speedAbout", { most: own.speed })}
          </Tip>
        </li>
        {own.item > 0 && <Item racer={own} />}
        {rivalled && standings.map((racer) => <Standing key={racer.id} racer={racer} />)}
      </ul>
    </Section>
  );
}
