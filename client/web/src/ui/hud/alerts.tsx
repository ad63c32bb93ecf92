/** Whatever needs attention, under the top bar. */

import { nameOf } from "../../game/catalogue";
import { keycap } from "../../game/keys";
import { lineOf } from "../../game/log";
import { asks, offerLabel } from "../../game/offers";
import { directionName, t } from "../../text/text";
import { PauseAlert } from "../together/clock";
import { Icon } from "../widgets";
import { CoachCard } from "./coach";
import { usePlay } from "./context";
import { OfferButton, OfferTip } from "./offer";
import { Tip } from "./tip";
import { Compass } from "./top";

const MAX_HEADLINES = 2;

function WaveAlert() {
  const { controller, colony, view } = usePlay();
  const { wave_direction, waves_landed } = view.game;
  const call = controller.offersOf("call_wave").find((offer) => !offer.refusal);
  const count = colony.turnsToWave;
  const values = { wave: waves_landed + 1, direction: directionName(wave_direction), count };
  if (count === 0) return null;
  return (
    <div class={colony.waveIsNear ? "alert wave danger" : "alert wave"}>
      <span class="said">
        {colony.waveIsNear && <Icon name="warning" />}
        <Compass direction={wave_direction + 3} />
        <span class="long">{t("hud.wave", values)}</span>
        <span class="short">{t("hud.waveShort", values)}</span>
        <Tip title={t("hud.wave", values)}>{t("hud.waveAbout")}</Tip>
      </span>
      {call && (
        <OfferButton offer={call} label={offerLabel(colony, call)}>
          <Icon name="horn" />
          <span class="long">{offerLabel(colony, call)}</span>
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
    <button type="button" class="alert danger" onClick={() => controller.selectNext(foes)}>
      <Icon name="eye" />
      {t("hud.foes", { count: foes.length })}
      <Tip title={t("hud.showFoe")} />
    </button>
  );
}

export function AimPrompt() {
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

function Hint() {
  const { controller, catalogue } = usePlay();
  const hint = controller.hint && catalogue.find("hints", controller.hint.id);
  if (!hint) return null;
  return (
    <div class="alert hint">
      <Icon name="spark" color="#4df3ff" />
      <span>
        <b>{nameOf(hint)}</b>
        <small>{hint.about}</small>
      </span>
    </div>
  );
}

/** Says what is new in a puzzle's room, and gives a hint only to one who asks. */
function RoomCard() {
  const { controller, colony, catalogue, view } = usePlay();
  const { rooms = [] } = colony.scenario;
  const room = rooms[view.game.room - 1];
  if (!room) return null;
  const prefab = catalogue.find("prefabs", room.prefab);
  return (
    <div class="alert puzzle">
      <span>
        <b>
          {t("room.title", { room: view.game.room, rooms: rooms.length, name: nameOf(prefab) })}
        </b>
        <small>{prefab.about}</small>
      </span>
      {colony.isAwaited && (
        <button type="button" disabled={controller.stalled} onClick={() => controller.askForHint()}>
          <Icon name="spark" /> {t("room.hint")}
        </button>
      )}
    </div>
  );
}

export function Alerts() {
  const { controller, colony, chronicle, coach, screen, view, seat } = usePlay();
  const headlines = chronicle.news
    .filter(({ turn }) => turn === view.game.turn)
    .map((news) => lineOf(colony, news))
    .filter(({ headline }) => headline)
    .filter(({ text }, i, all) => all.findIndex((line) => line.text === text) === i);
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
      <RoomCard />
      {coach.active ? !screen && <CoachCard /> : <Hint />}
      {headlines.slice(-MAX_HEADLINES).map(({ text, icon }) => (
        <div key={text} class="alert headline">
          <Icon name={icon} />
          {text}
        </div>
      ))}
      <PauseAlert match={colony.match} />
      <AimPrompt />
      {controller.toast && <div class="alert danger toast">{controller.toast}</div>}
    </div>
  );
}
