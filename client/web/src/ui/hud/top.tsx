/** The top of the screen: stores, the calendar, and whatever needs attention. */

import { type Entry, nameOf } from "../../game/catalogue";
import type { Colony } from "../../game/colony";
import { keycap } from "../../game/keys";
import { asks, offerLabel } from "../../game/offers";
import { compact, directionName, signed, t } from "../../text/text";
import { PauseAlert } from "../together/clock";
import { Emblem, Icon } from "../widgets";
import { usePlay } from "./context";
import { OfferButton, OfferTip } from "./offer";
import { Tip } from "./tip";

const SHOWN_LIMIT = 100;
const MAX_HEADLINES = 2;

const amount = (value: number): string => (value < 10_000 ? String(value) : compact(value));

/** It turns with the camera, through the `--yaw` that the game sets. */
function Compass({ direction }: { direction: number }) {
  return (
    <span class="compass" style={{ "--heading": `${direction * 60}deg` }}>
      <Icon name="arrow" />
    </span>
  );
}

/** Where nothing can be built, only what the fighters' actions cost is of any use. */
function isOfUse({ catalogue, fighters, scenario }: Colony, resource: Entry): boolean {
  const actions = fighters.flatMap((piece) => catalogue.kindOf(piece).actions ?? []);
  return (
    !!scenario.builds?.length ||
    actions.some((id) => catalogue.find("actions", id).cost?.[resource.id])
  );
}

export function Stores() {
  const { colony, catalogue, seat } = usePlay();
  const { bees, housing } = seat;
  const resources = catalogue.resources.filter(({ resource }) => isOfUse(colony, resource));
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
            <span>
              <small class="name">{nameOf(resource)}</small>
              <b class={stock >= cap && cap > 0 ? "full" : ""}>{amount(stock)}</b>
              {stock <= cap && <small>/{amount(cap)}</small>}
            </span>
            {income !== 0 && <small class={income < 0 ? "bad" : "good"}>{signed(income)}</small>}
            <Tip title={nameOf(resource)}>
              {resource.about}
              <small>{t("hud.stock", { stock, cap, income: signed(income) })}</small>
            </Tip>
          </li>
        );
      })}
      {!!colony.scenario.builds?.length && (
        <li>
          <Icon name="bee" color="#ffc531" />
          <span>
            <small class="name">{t("hud.bees")}</small>
            <b class={bees >= housing ? "full" : ""}>{bees}</b>
            <small>/{housing}</small>
          </span>
          <Tip title={t("hud.bees")}>{t("hud.housing", { bees, housing })}</Tip>
        </li>
      )}
    </ul>
  );
}

export function Calendar() {
  const { view, catalogue } = usePlay();
  const { turn, date, date_limit, day, night, wind, season_day, season_days } = view.game;
  const season = view.game.season > 0 && catalogue.at("seasons", view.game.season);
  return (
    <ul class="panel bar calendar">
      <li>
        <b data-turn={turn}>{t("hud.turn", { turn })}</b>
        {date_limit > 0 && date_limit - date < SHOWN_LIMIT && !view.game.over && (
          <small>{t("hud.limit", { count: date_limit - date + 1 })}</small>
        )}
      </li>
      {day > 0 && (
        <li>
          <Icon name={night ? "moon" : "sun"} color={night ? "#b9c4ff" : "#ffd23e"} />
          {t(night ? "hud.night" : "hud.day", { day })}
        </li>
      )}
      {season && (
        <li>
          <Emblem entry={season} />
          {nameOf(season)}
          <Tip title={nameOf(season)}>
            {season.about}
            <small>{t("hud.season", { day: season_day + 1, days: season_days })}</small>
          </Tip>
        </li>
      )}
      <li>
        <Icon name="wind" />
        <Compass direction={wind} />
        <Tip title={t("hud.wind")}>{t("hud.windTo", { direction: directionName(wind) })}</Tip>
      </li>
    </ul>
  );
}

function WaveAlert() {
  const { controller, colony, view } = usePlay();
  const { wave_direction, waves_landed } = view.game;
  const call = controller.offersOf("call_wave").find((offer) => !offer.refusal);
  const count = colony.turnsToWave;
  if (count === 0) return null;
  return (
    <div class={colony.waveIsNear ? "alert wave danger" : "alert wave"}>
      <Compass direction={wave_direction + 3} />
      {t("hud.wave", { wave: waves_landed + 1, direction: directionName(wave_direction), count })}
      {call && (
        <OfferButton offer={call}>
          {offerLabel(colony, call)}
          <OfferTip offer={call} />
        </OfferButton>
      )}
    </div>
  );
}

function FoeAlert() {
  const { controller, colony } = usePlay();
  const foes = colony.foesInSight.filter((foe) => colony.isFighter(foe));
  if (foes.length === 0) return null;
  return (
    <div class="alert danger">
      <Icon name="warning" />
      {t("hud.foes", { count: foes.length })}
      <button type="button" onClick={() => controller.selectNext(foes)}>
        {t("hud.showFoe")}
      </button>
    </div>
  );
}

function AimPrompt() {
  const { controller, colony } = usePlay();
  const { aimed, picking } = controller;
  if (!aimed && !picking) return null;
  return (
    <div class="alert aim">
      {aimed ? t("aim.prompt", { name: offerLabel(colony, aimed) }) : picking?.prompt}
      {aimed && asks(aimed, "rotation") && (
        <button
          type="button"
          data-rotation={controller.rotation}
          onClick={() => controller.rotate()}
        >
          {t("aim.rotate")} <kbd>{keycap("rotate")}</kbd>
        </button>
      )}
      <button type="button" onClick={() => controller.cancel()}>
        {t("common.cancel")} <kbd>{keycap("cancel")}</kbd>
      </button>
    </div>
  );
}

export function Alerts() {
  const { controller, catalogue, view, seat } = usePlay();
  const hint = controller.hint && catalogue.find("hints", controller.hint.id);
  const headlines = controller.log.filter((line) => line.headline && line.turn === view.game.turn);
  if (view.game.over) return null;
  return (
    <div class="alerts" role="status">
      <div class="threats">
        <WaveAlert />
        <FoeAlert />
      </div>
      {seat.starves_in > 0 && (
        <div class="alert danger">
          <Icon name="warning" />
          {t("hud.starving", { count: seat.starves_in })}
        </div>
      )}
      {seat.out > 0 && <div class="alert">{t("hud.out")}</div>}
      {headlines.slice(-MAX_HEADLINES).map(({ text }) => (
        <div key={text} class="alert headline">
          {text}
        </div>
      ))}
      {hint && (
        <div class="alert hint">
          <Icon name="spark" color="#4df3ff" />
          <span>
            <b>{nameOf(hint)}</b>
            <small>{hint.about}</small>
          </span>
        </div>
      )}
      <PauseAlert match={controller.colony.match} />
      <AimPrompt />
      {controller.toast && <div class="alert danger toast">{controller.toast}</div>}
    </div>
  );
}
