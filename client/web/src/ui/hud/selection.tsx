/** The selected piece: what it is, how it fares, and what it can do. */

import { nameOf } from "../../game/catalogue";
import type { Colony } from "../../game/colony";
import type { IconName } from "../../game/icons";
import { offerKey, offerLabel } from "../../game/offers";
import type { Piece } from "../../generated/schema";
import type { Offer } from "../../net/messages";
import { signed, t } from "../../text/text";
import { Emblem, Icon } from "../widgets";
import { usePlay } from "./context";
import { OfferButton, OfferTile, OfferTip } from "./offer";
import { IconButton, Tip } from "./tip";

const STATS = {
  speed: "wing",
  accuracy: "target",
  evasion: "wind",
  power: "sting",
  armour: "shield",
  range: "bolt",
  size: "grow",
  view_distance: "eye",
  regen: "heart",
  work: "hammer",
  housing: "house",
} as const satisfies Partial<Record<keyof Piece, IconName>>;

/** A few words on what a piece is doing. */
export function doingOf(colony: Colony, piece: Piece): string {
  const { view, catalogue, seating } = colony;
  if (piece.site) return t("piece.site");
  const { capacity, needs } = catalogue.kindOf(piece).energy ?? {};
  if (capacity) return t("piece.charges", { charges: piece.charges, capacity });
  if (needs) return t("piece.supply", { supply: piece.supply, needs });
  if (piece.free_kind) return t("piece.captive");
  if (piece.fuse_turns) return t("piece.fuse", { count: piece.fuse_turns });
  if (piece.team !== seating.team) {
    if (piece.seat >= 0) return colony.playerName(piece.seat);
    return colony.isUnit(piece) && colony.isFoe(piece) ? t(`mood.${piece.mood}`) : "";
  }
  if (catalogue.kindOf(piece).jobs?.slots)
    return t("piece.crew", { crew: piece.crew, staff: piece.staff });
  if (piece.recording) return t("piece.recording");
  if (colony.isFighter(piece)) return t(`order.${piece.order}`);
  const workplace = view.get("piece", piece.workplace);
  const job = workplace && t("piece.worksAt", { name: nameOf(catalogue.kindOf(workplace)) });
  return colony.isUnit(piece) ? [t(`errand.${piece.errand}`), job].filter(Boolean).join(" · ") : "";
}

const GAUGES = { health: "heart", points: "shock", ammo: "bolt" } as const;

function Gauge({ of, piece }: { of: keyof typeof GAUGES; piece: Piece }) {
  const [icon, name, value, max] = [GAUGES[of], t(`piece.${of}`), piece[of], piece[`max_${of}`]];
  if (max === 0) return null;
  return (
    <span class={`gauge ${icon}`}>
      <Icon name={icon} />
      <progress value={value} max={max} aria-label={name} />
      {`${value}/${max}`}
      <Tip title={name}>{t(`piece.${of}About`, { value, max })}</Tip>
    </span>
  );
}

function Traits({ piece }: { piece: Piece }) {
  const { view, catalogue } = usePlay();
  const stats = (Object.keys(STATS) as (keyof typeof STATS)[]).filter((stat) =>
    stat === "size" ? piece.size > 1 : piece[stat] !== 0,
  );
  const mode = catalogue.at("modes", piece.mode);
  return (
    <ul class="chips">
      {stats.map((stat) => {
        const entry = catalogue.find("stats", stat);
        return (
          <li key={stat}>
            <Icon name={STATS[stat]} />
            {piece[stat]}
            <Tip title={`${nameOf(entry)}: ${piece[stat]}`}>{entry.about}</Tip>
          </li>
        );
      })}
      {!!piece.mode && (
        <li class="status">
          <Emblem entry={mode} />
          {nameOf(mode)}
          <Tip title={nameOf(mode)}>{mode.about}</Tip>
        </li>
      )}
      {catalogue.all("elements").map((element, place) => {
        const percent = piece.resist[place] ?? 0;
        return percent === 0 ? null : (
          <li key={element.id} class={percent > 0 ? "good" : "bad"}>
            <Emblem entry={element} />
            {signed(percent)}%
            <Tip
              title={t(percent > 0 ? "piece.resists" : "piece.weak", {
                percent: Math.abs(percent),
                name: nameOf(element),
              })}
            />
          </li>
        );
      })}
      {piece.status.filter(Boolean).map((def) => {
        const entry = catalogue.at("modifiers", def);
        const count = view
          .all("modifier")
          .find((row) => row.piece === piece.id && row.def === def)?.turns;
        return (
          <li key={def} class="status">
            <Emblem entry={entry} />
            {count ? t("piece.turns", { name: nameOf(entry), count }) : nameOf(entry)}
            <Tip title={nameOf(entry)}>{entry.about}</Tip>
          </li>
        );
      })}
    </ul>
  );
}

function Action({ piece, offer, place }: { piece: Piece; offer: Offer; place: number }) {
  const { actions = [] } = usePlay().catalogue.kindOf(piece);
  const cooldown =
    offer.subject?.[0] === "actions" ? piece.cooldown[actions.indexOf(offer.subject[1])] : 0;
  return (
    <OfferTile
      offer={offer}
      place={place}
      class="action"
      note={cooldown ? t("offer.cooldown", { count: cooldown }) : ""}
    >
      {!!cooldown && <i class="cooldown">{cooldown}</i>}
      {!!offer.points && <i class="points">{"●".repeat(offer.points)}</i>}
    </OfferTile>
  );
}

function Staffing({ piece, offers }: { piece: Piece; offers: Offer[] }) {
  const { colony, catalogue } = usePlay();
  return (
    <div class="staffing">
      <Icon name="people" />
      <span>{nameOf(catalogue.find("commands", "staff"))}</span>
      {offers.map((offer) => (
        <OfferButton
          key={offerKey(offer)}
          offer={offer}
          class={offer.cmd.count === piece.staff ? "current" : ""}
          label={offerLabel(colony, offer)}
        >
          {String(offer.cmd.count)}
          <OfferTip offer={offer} />
        </OfferButton>
      ))}
    </div>
  );
}

export function Selection() {
  const { controller, colony, catalogue } = usePlay();
  const { selected: piece, pieceOffers } = controller;
  if (!piece) return null;
  const kind = catalogue.kindOf(piece);
  const staffing = pieceOffers.filter(({ cmd }) => cmd.do === "staff");
  const ours = piece.team === colony.seating.team;
  const deselect = (): void => {
    if (controller.aimed || controller.drawer || controller.picking) controller.cancel();
    controller.cancel();
  };
  return (
    <section class="panel selection" data-piece={piece.id} aria-label={nameOf(kind)}>
      <header>
        <Emblem entry={kind} team={piece.team} />
        <div>
          <h2>
            {nameOf(kind)} <small>{doingOf(colony, piece)}</small>
            <Tip title={nameOf(kind)}>
              {kind.about}
              {ours && !!kind.jobs?.slots && <small>{t("piece.crewAbout")}</small>}
            </Tip>
          </h2>
          <div class="gauges">
            <Gauge of="health" piece={piece} />
            {ours && colony.isFighter(piece) && piece.max_points > 0 && (
              <Gauge of="points" piece={piece} />
            )}
            {piece.max_ammo > 0 && <Gauge of="ammo" piece={piece} />}
          </div>
        </div>
        <IconButton
          class="plain dismiss"
          icon="cross"
          label={t("piece.deselect")}
          onClick={deselect}
        />
      </header>
      {kind.about && <p class="muted">{kind.about}</p>}
      <Traits piece={piece} />
      {staffing.length > 0 && <Staffing piece={piece} offers={staffing} />}
      <div class="actions">
        {pieceOffers.map((offer, place) =>
          staffing.includes(offer) ? null : (
            <Action key={offerKey(offer)} piece={piece} offer={offer} place={place} />
          ),
        )}
      </div>
    </section>
  );
}
