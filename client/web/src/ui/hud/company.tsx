/** The panels at the right: the players, the colony's pieces, and the event log. */

import { nameOf, teamColor } from "../../game/catalogue";
import type { Piece, Seat } from "../../generated/schema";
import { t } from "../../text/text";
import { Emblem, Icon } from "../widgets";
import { usePlay } from "./context";
import { Section } from "./ledger";
import { Tip } from "./tip";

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
    <Section title={t("hud.colony")}>
      <div class="census">
        {[...kinds].map(([place, pieces]) => {
          const kind = catalogue.at("pieces", place);
          return (
            <button
              key={place}
              type="button"
              aria-label={nameOf(kind)}
              aria-pressed={controller.selected && pieces.includes(controller.selected)}
              data-pieces={pieces.map(({ id }) => id).join(" ")}
              onClick={() => controller.selectNext(pieces)}
            >
              <Emblem entry={kind} team={seat.team} />
              {pieces.length > 1 && <i>{pieces.length}</i>}
              <Tip title={nameOf(kind)}>{kind.about}</Tip>
            </button>
          );
        })}
      </div>
    </Section>
  );
}

export function Log() {
  const { controller } = usePlay();
  const lines = controller.log.map((line, key) => ({ ...line, key })).reverse();
  if (lines.length === 0) return null;
  return (
    <Section title={t("hud.log")} class="log">
      <ol>
        {lines.map(({ key, turn, text, tone, at }) => (
          <li key={key}>
            <button
              type="button"
              class={`plain ${tone}`}
              disabled={!at}
              onClick={() => at && controller.focus.notify(at)}
            >
              <small>{turn}</small>
              {text}
            </button>
          </li>
        ))}
      </ol>
    </Section>
  );
}
