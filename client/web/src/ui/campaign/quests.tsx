/** The chart of the islands and their quests, and beside it the plan: where to land, and with whom. */

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import {
  campaignOf,
  crewOf,
  type Hand,
  plannedQuest,
  type QuestState,
  questsOf,
} from "../../game/campaign";
import { type Entry, nameOf } from "../../game/catalogue";
import type { Offer } from "../../net/messages";
import { listOf, t } from "../../text/text";
import { usePlay } from "../hud/context";
import { OfferButton } from "../hud/offer";
import { Tip } from "../hud/tip";
import { Emblem, Icon } from "../widgets";
import { IslandChart, placeOnChart } from "./chart";
import { ReviveButton } from "./crew";
import { StationSheet } from "./station";

/** A button for an offer that stays chosen. */
function Choice(props: {
  offer: Offer;
  chosen: boolean;
  class?: string;
  style?: Record<string, string>;
  label?: string;
  children: ComponentChildren;
}) {
  const { controller } = usePlay();
  const { offer, chosen, label, children, ...looks } = props;
  return (
    <button
      type="button"
      {...looks}
      data-cmd={JSON.stringify(offer.cmd)}
      data-aimed={false}
      aria-label={label}
      aria-pressed={chosen}
      onClick={() => controller.choose(offer)}
    >
      {children}
    </button>
  );
}

function noteOn({ entry, state, wins, awaits }: QuestState): string {
  if (state === "ahead" && awaits.length === 0) return t("quest.later");
  if (state === "ahead") return t("quest.after", { quests: listOf(awaits.map(nameOf)) });
  if (state !== "open") return t(`quest.${state}`);
  return t(entry.repeats && wins ? "quest.again" : "quest.new");
}

function QuestRow({ quest }: { quest: QuestState }) {
  const { controller, colony } = usePlay();
  const { entry, state } = quest;
  const offer = controller.offersOf("plan").find(({ cmd }) => cmd.quest === entry.id);
  const words = (
    <span>
      <b>{nameOf(entry)}</b>
      <small>{noteOn(quest)}</small>
    </span>
  );
  return (
    <li data-quest={entry.id}>
      {offer ? (
        <Choice offer={offer} chosen={plannedQuest(colony) === entry} class="quest">
          <Emblem entry={entry} />
          {words}
        </Choice>
      ) : (
        <span class={`quest ${state}`}>
          <Icon name={state === "done" ? "check" : "lock"} />
          {words}
        </span>
      )}
    </li>
  );
}

function Sea() {
  const { colony, catalogue } = usePlay();
  const order = ["open", "ahead", "shut", "done"];
  const quests = questsOf(colony);
  const islands = new Set(quests.map(({ entry }) => entry.island ?? ""));
  quests.sort((a, b) => order.indexOf(a.state) - order.indexOf(b.state));
  return (
    <div class="sea">
      {[...islands].map((id) => (
        <section key={id}>
          <IslandChart island={catalogue.find("islands", id)} />
          <h3>{nameOf(catalogue.find("islands", id))}</h3>
          <ul>
            {quests
              .filter(({ entry }) => entry.island === id)
              .map((quest) => (
                <QuestRow key={quest.entry.id} quest={quest} />
              ))}
          </ul>
        </section>
      ))}
    </div>
  );
}

function Landings({ quest }: { quest: Entry }) {
  const { controller, colony, catalogue } = usePlay();
  const chosen = catalogue.at("landings", campaignOf(colony)?.landing ?? 0);
  const width = catalogue.find("scenarios", quest.scenario ?? "").map?.width ?? 1;
  const offers = controller.offersOf("land_at");
  return (
    <div class="landings">
      <div class="sea">
        <IslandChart island={catalogue.find("islands", quest.island ?? "")} />
        {offers.map((offer) => {
          const landing = catalogue.find("landings", String(offer.cmd.landing));
          return (
            <Choice
              key={landing.id}
              offer={offer}
              chosen={landing === chosen}
              class="iconic"
              style={placeOnChart(landing.at ?? [0, 0], width)}
              label={nameOf(landing)}
            >
              <Icon name="pin" />
              <Tip title={nameOf(landing)}>{landing.about}</Tip>
            </Choice>
          );
        })}
      </div>
      <div>
        <small>{t("quest.landing", { count: offers.length })}</small>
        <h4>{nameOf(chosen)}</h4>
        <p>{chosen.about}</p>
      </div>
    </div>
  );
}

function Companion({ hand }: { hand: Hand }) {
  const { controller, seat } = usePlay();
  const { row, entry, kind } = hand;
  const offer = controller
    .offersOf(row.chosen ? "excuse" : "enlist")
    .find(({ cmd }) => cmd.crew === entry.id);
  const face = (
    <>
      <Emblem entry={kind} team={seat.team} />
      {nameOf(entry)}
      <Tip title={nameOf(entry)}>{entry.about}</Tip>
    </>
  );
  return (
    <li data-crew={entry.id}>
      {offer ? (
        <Choice offer={offer} chosen={!!row.chosen} class="companion">
          {face}
        </Choice>
      ) : (
        <span class={`companion ${row.fate}`}>{face}</span>
      )}
      <ReviveButton hand={hand} />
    </li>
  );
}

function Plan({ quest }: { quest: Entry }) {
  const { colony, catalogue } = usePlay();
  const crew = crewOf(colony);
  const count = crew.filter(({ row, entry }) => row.chosen && !entry.leader).length;
  const most = quest.companions ?? 2;
  const carried = [...(quest.takes ?? []), ...(quest.brings ?? [])];
  const names = [...new Set(carried)].map((id) => nameOf(catalogue.find("resources", id)));
  const rivals = questsOf(colony).filter(
    ({ entry, state }) => ["open", "ahead"].includes(state) && entry.excludes?.includes(quest.id),
  );
  const top = useRef<HTMLDivElement>(null);
  // On a narrow screen the plan is below the chart.
  useEffect(() => top.current?.scrollIntoView({ block: "nearest" }), [quest]);
  return (
    <div class="stack plan" ref={top}>
      <header>
        <h3>{nameOf(quest)}</h3>
        <p>{quest.about}</p>
        {rivals.length > 0 && (
          <p class="bad">
            {t("quest.closes", { quests: listOf(rivals.map(({ entry }) => nameOf(entry))) })}
          </p>
        )}
        {names.length > 0 && <small>{t("quest.carried", { resources: listOf(names) })}</small>}
      </header>
      <Landings quest={quest} />
      <h4>{most ? t("quest.crew", { count, most }) : t("quest.alone")}</h4>
      <ul class="companions">
        {crew
          .filter(({ entry }) => most || entry.leader)
          .map((hand) => (
            <Companion key={hand.entry.id} hand={hand} />
          ))}
      </ul>
    </div>
  );
}

export function QuestSheet() {
  const { controller, colony, catalogue } = usePlay();
  const quest = plannedQuest(colony);
  const [embark] = controller.offersOf("embark");
  const command = catalogue.find("commands", "embark");
  return (
    <StationSheet name="quests" title={t("quest.title")}>
      <div class="scroller charted">
        <Sea />
        {quest ? <Plan quest={quest} /> : <p class="muted unplanned">{t("quest.choose")}</p>}
      </div>
      {embark && (
        <OfferButton offer={embark} class="primary embark">
          <Emblem entry={command} />
          {nameOf(command)}
        </OfferButton>
      )}
    </StationSheet>
  );
}
