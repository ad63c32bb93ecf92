/** What lies over a hub's island: a sign on each station, the morning's news, and the way to bed. */

import { useContext, useEffect, useLayoutEffect } from "preact/hooks";
import { amountsOf, campaignOf, crewOf, type Station, stationsOf } from "../../game/campaign";
import { nameOf } from "../../game/catalogue";
import { subjectOf } from "../../game/offers";
import type { Board } from "../../scene/board";
import { listOf, t } from "../../text/text";
import { useChanges } from "../hooks";
import { AimPrompt } from "../hud/alerts";
import { usePlay } from "../hud/context";
import { OfferButton } from "../hud/offer";
import { Selection } from "../hud/selection";
import { IconButton, Tip } from "../hud/tip";
import { Stores } from "../hud/top";
import { Cost, Emblem, Icon } from "../widgets";
import { Finale } from "./finale";
import { Onward } from "./onward";
import { PANELS } from "./panels";

function StationButton({ station, at }: { station: Station; at?: { x: number; y: number } }) {
  const { colony, show } = usePlay();
  const { entry } = station;
  const panel = entry.art?.panel ?? "";
  const count = PANELS[panel]?.count?.(colony);
  // A sign repeats a button of the dock, so the keyboard passes it by.
  const sign = at && {
    class: "sign",
    tabIndex: -1,
    "aria-hidden": true,
    style: { left: at.x, top: at.y },
  };
  return (
    <button
      type="button"
      data-station={at ? undefined : entry.id}
      {...sign}
      onClick={() => show(`panel:${panel}`)}
    >
      <Emblem entry={entry} />
      {nameOf(entry)}
      {!!count && <i class="count">{count}</i>}
      {!at && <Tip title={nameOf(entry)}>{entry.about}</Tip>}
    </button>
  );
}

function Signs({ board, stations }: { board: Board; stations: Station[] }) {
  useChanges(board);
  return (
    <div class="signs">
      {stations.map((station) => (
        <StationButton
          key={station.entry.id}
          station={station}
          at={board.locate(station.piece.at)}
        />
      ))}
    </div>
  );
}

function Endings() {
  const { controller, colony, catalogue } = usePlay();
  const reached = campaignOf(colony)?.ending;
  if (reached)
    return (
      <p class="good">
        {t("campaign.finished", { ending: nameOf(catalogue.at("endings", reached)) })}
      </p>
    );
  return (
    <>
      {controller.offersOf("conclude").map((offer) => {
        const ending = subjectOf(colony, offer);
        return (
          <OfferButton key={ending.id} offer={offer} class="current">
            <Emblem entry={ending} />
            {t("hub.ending", { ending: nameOf(ending) })}
          </OfferButton>
        );
      })}
    </>
  );
}

function Morning() {
  const { colony, catalogue } = usePlay();
  const campaign = campaignOf(colony);
  if (!campaign) return null;
  const { last_quest, last_outcome, haul } = campaign;
  const quest = nameOf(catalogue.at("quests", last_quest));
  const down = crewOf(colony).filter(({ row }) => row.fate !== "ready");
  const parcels = colony.view
    .all("purchase")
    .flatMap(({ def, day }) => (day === campaign.day ? nameOf(catalogue.at("wares", def)) : []));
  return (
    <section class="panel stack morning" aria-live="polite">
      <h2>
        <Icon name="sun" color="#ffd23e" />
        <span data-day={campaign.day}>{t("hud.day", { day: campaign.day })}</span>
      </h2>
      {!last_quest && <p>{t("hub.first")}</p>}
      {last_quest > 0 && (
        <p class={last_outcome === "won" ? "good" : "bad"}>
          {t(last_outcome === "won" ? "hub.won" : "hub.lost", { quest })}{" "}
          <Cost catalogue={catalogue} amounts={amountsOf(colony, haul)} sign="+" />
        </p>
      )}
      {down.length > 0 && (
        <p>
          {t("hub.down", {
            count: down.length,
            names: listOf(down.map(({ entry }) => nameOf(entry))),
          })}
        </p>
      )}
      {parcels.length > 0 && <p>{t("shop.came", { wares: listOf(parcels) })}</p>}
      <Endings />
    </section>
  );
}

export function Hub({ board }: { board?: Board }) {
  const { controller, colony, view, screen, show } = usePlay();
  const onward = useContext(Onward);
  const stations = stationsOf(colony);
  const clicked = stations.find(({ piece }) => piece.id === controller.selected?.id);
  const [sleep] = controller.offersOf("end_turn");
  const Sheet = screen?.startsWith("panel:") && PANELS[screen.slice("panel:".length)]?.Sheet;
  useLayoutEffect(() => {
    if (!clicked) return;
    controller.cancel();
    show(`panel:${clicked.entry.art?.panel}`);
  }, [clicked?.piece.id]);
  useEffect(() => {
    if (view.game.suspended && !controller.busy) onward();
  }, [view.game.suspended, controller.busy]);
  return (
    <>
      <div class="hud hub" aria-busy={controller.busy || !!view.game.suspended}>
        {board && <Signs board={board} stations={controller.aimed ? [] : stations} />}
        <header class="top">
          <IconButton icon="menu" label={t("hud.menu")} onClick={() => show("menu")} />
          <Stores />
        </header>
        <Morning />
        {controller.toast && !Sheet && (
          <p class="panel toast" role="alert">
            {controller.toast}
          </p>
        )}
        <AimPrompt />
        {!clicked && <Selection />}
        <nav class="stations" aria-label={t("hub.stations")}>
          {stations.map((station) => (
            <StationButton key={station.entry.id} station={station} />
          ))}
          {sleep && (
            <OfferButton offer={sleep}>
              <Icon name="moon" color="#b9c4ff" />
              {t("hub.sleep")}
              <Tip title={t("hub.sleep")}>{t("hub.sleepAbout")}</Tip>
            </OfferButton>
          )}
        </nav>
      </div>
      {Sheet && <Sheet />}
      <Finale />
    </>
  );
}
