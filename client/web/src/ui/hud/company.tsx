/** The panels at the right: the players, the colony's pieces, and the latest events. */

import { nameOf, teamColor } from "../../game/catalogue";
import { keycap } from "../../game/keys";
import { lineOf } from "../../game/log";
import type { Piece, Seat } from "../../generated/schema";
import { t } from "../../text/text";
import { EventLine } from "../screens/log";
import { Emblem, Icon } from "../widgets";
import { usePlay } from "./context";
import { Section } from "./ledger";
import { Tip } from "./tip";

const FEED_LINES = 5;

export function Roster() {
  const { colony, view } = usePlay();
  const seats = view.all("seat");
  const stateOf = (seat: Seat): string => {
    if (seat.out) return t("seat.out");
    if (colony.match.roster?.seats[seat.number]?.stand_in) return t("seat.standIn");
    if (colony.awaited.includes(seat)) return t("seat.playing");
    return t(seat.ended ? "seat.ended" : "seat.waiting");
  };
  if (seats.length < 2) return null;
  return (
    <Section title={t("hud.roster")} class="roster">
      <ul class="rows">
        {seats.map((seat) => (
          <li key={seat.id} class={colony.awaited.includes(seat) ? "acting" : "muted"}>
            <Icon name="hex" color={teamColor(seat.team)} />
            <bdi>{colony.playerName(seat.number)}</bdi>
            {colony.match.roster?.seats[seat.number]?.online === false && (
              <small class="bad">{t("seat.away")}</small>
            )}
            <small>{stateOf(seat)}</small>
          </li>
        ))}
      </ul>
    </Section>
  );
}

/** One button for each kind that the seat has. Each press selects the next piece of that kind. */
export function Census() {
  const { controller, colony, view, catalogue, seat } = usePlay();
  const kinds = new Map<number, Piece[]>();
  const own = view
    .all("piece")
    .filter((piece) => colony.owns(piece) && catalogue.kindOf(piece).class !== "prop");
  for (const piece of own.sort((a, b) => Number(colony.isUnit(b)) - Number(colony.isUnit(a)))) {
    kinds.set(piece.kind, [...(kinds.get(piece.kind) ?? []), piece]);
  }
  return (
    <Section title={t("hud.colony")} class="kinds">
      <div class="census">
        {[...kinds].map(([place, pieces]) => {
          const kind = catalogue.at("pieces", place);
          return (
            <button
              key={place}
              type="button"
              aria-pressed={controller.selected && pieces.includes(controller.selected)}
              data-pieces={pieces.map(({ id }) => id).join(" ")}
              onClick={() => controller.selectNext(pieces)}
            >
              <Emblem entry={kind} team={seat.team} />
              <span class="unseen">{nameOf(kind)} </span>
              {pieces.length > 1 && <i>{pieces.length}</i>}
              <Tip title={nameOf(kind)}>
                {kind.about}
                <small>{t("hud.census", { count: pieces.length })}</small>
              </Tip>
            </button>
          );
        })}
      </div>
    </Section>
  );
}

/** The latest news, and the way to the rest. */
export function Feed() {
  const { colony, chronicle, show } = usePlay();
  const lines = chronicle.news.slice(-FEED_LINES).map((news) => lineOf(colony, news));
  return (
    <Section title={t("hud.log")} class="log">
      <ol>
        {lines.reverse().map((line, place) => (
          <li key={place} class={line.turn === colony.view.game.turn ? "" : "muted"}>
            <EventLine line={line} />
          </li>
        ))}
      </ol>
      <button type="button" class="more" data-screen="log" onClick={() => show("log")}>
        {t("log.open")} <kbd>{keycap("log")}</kbd>
      </button>
    </Section>
  );
}
