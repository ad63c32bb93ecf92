/** The top bar: the stores and the calendar. */

import { colorOf, type Entry, nameOf } from "../../game/catalogue";
import { productionsOf } from "../../game/chains";
import type { Colony } from "../../game/colony";
import { compact, directionName, signed, t } from "../../text/text";
import { Emblem, Icon } from "../widgets";
import { usePlay } from "./context";
import { Tip } from "./tip";

const SHOWN_LIMIT = 100;
const BEE_COLOR = "#ffc531";

const amount = (value: number): string => (value < 10_000 ? String(value) : compact(value));

/** It turns with the camera, through the `--yaw` that the game sets. */
export function Compass({ direction }: { direction: number }) {
  return (
    <span class="compass" style={{ "--heading": `${direction * 60}deg` }}>
      <Icon name="arrow" />
    </span>
  );
}

/** A colony's store that it has or makes, or any that a topic, building or action here costs. */
function isOfUse(colony: Colony, resource: Entry, slot: number): boolean {
  const { catalogue, fighters, scenario, seat, topics } = colony;
  if (!colony.isSettled && !seat.cap[slot] && !seat.stock[slot]) return false;
  const actions = fighters.flatMap((piece) => catalogue.kindOf(piece).actions ?? []);
  const prices = [
    ...topics,
    ...actions.map((id) => catalogue.find("actions", id)),
    ...(scenario.builds ?? []).map((id) => catalogue.find("pieces", id)),
  ].map(({ cost }) => cost);
  const yields = productionsOf(colony)
    .filter(({ begun }) => begun)
    .flatMap(({ steps }) => steps.map(({ gives }) => gives));
  return (
    (colony.isSettled ? !!seat.stock[slot] : !!scenario.colony?.resources?.includes(resource.id)) ||
    [...prices, ...yields].some((amounts) => amounts?.[resource.id])
  );
}

function Level(props: { name: string; color: string; value: number; most: number }) {
  const { name, color, value, most } = props;
  return (
    <span class="level" style={{ "--tint": color, "--share": Math.min(1, value / (most || 1)) }}>
      <small class="name">{name}</small>
      <b class={value >= most && most > 0 ? "full" : ""}>{amount(value)}</b>
      {value <= most && <small class="most">/{amount(most)}</small>}
    </span>
  );
}

export function Stores() {
  const { colony, catalogue, seat } = usePlay();
  const { bees, housing } = seat;
  const resources = catalogue.resources.filter(({ resource, slot }) =>
    isOfUse(colony, resource, slot),
  );
  if (resources.length === 0) return null;
  return (
    <ul class="panel bar stores">
      {resources.map(({ resource, slot }) => {
        const [stock = 0, cap = 0, income = 0] = [
          seat.stock[slot],
          seat.cap[slot],
          seat.income[slot],
        ];
        return (
          <li key={resource.id} data-resource={resource.id}>
            <Emblem entry={resource} />
            <Level name={nameOf(resource)} color={colorOf(resource)} value={stock} most={cap} />
            <small class={income < 0 ? "income bad" : "income good"}>
              {income !== 0 && signed(income)}
            </small>
            <Tip title={nameOf(resource)}>
              {resource.about}
              <small>{t("hud.stock", { stock, cap })}</small>
              <small>{t("hud.income", { income: signed(income) })}</small>
            </Tip>
          </li>
        );
      })}
      {colony.isSettled && (
        <li>
          <Icon name="bee" color={BEE_COLOR} />
          <Level name={t("hud.bees")} color={BEE_COLOR} value={bees} most={housing} />
          <Tip title={t("hud.bees")}>{t("hud.housing", { bees, housing })}</Tip>
        </li>
      )}
    </ul>
  );
}

export function Calendar() {
  const { colony, view, catalogue } = usePlay();
  const dusk = catalogue.find("modifiers", colony.scenario.calendar?.night ?? "");
  const { turn, date, date_limit, day, night, wind, season_day, season_days, over } = view.game;
  const season = view.game.season > 0 && catalogue.at("seasons", view.game.season);
  const count = date_limit - date + 1;
  const daytime = t(night ? "hud.night" : "hud.day", { day });
  return (
    <ul class="panel bar calendar">
      <li class="date">
        <b data-turn={turn}>{t("hud.turn", { turn })}</b>
        {date_limit > 0 && count <= SHOWN_LIMIT && !over && (
          <small>{t("hud.limit", { count })}</small>
        )}
        <Tip title={t("hud.turn", { turn })}>
          {t("hud.turnAbout")}
          {date_limit > 0 && <small>{t("hud.limitAbout", { count })}</small>}
        </Tip>
      </li>
      {day > 0 && (
        <li>
          <Icon name={night ? "moon" : "sun"} color={night ? "#b9c4ff" : "#ffd23e"} />
          <span class="long">{daytime}</span>
          <Tip title={daytime}>
            {t("hud.dayAbout")}
            {dusk.about && <small>{`${nameOf(dusk)}: ${dusk.about}`}</small>}
          </Tip>
        </li>
      )}
      {season && (
        <li>
          <Emblem entry={season} />
          {nameOf(season)}
          <Tip title={nameOf(season)}>
            {season.about}
            {season_days > 0 && (
              <small>{t("hud.season", { day: season_day + 1, days: season_days })}</small>
            )}
          </Tip>
        </li>
      )}
      <li class="wind">
        <Icon name="wind" />
        <Compass direction={wind} />
        <Tip title={t("hud.wind")}>{t("hud.windTo", { direction: directionName(wind) })}</Tip>
      </li>
    </ul>
  );
}
