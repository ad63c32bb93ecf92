/** The scenario's topics as a graph, from which research is started and called off. */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Entry, nameOf, needsOf } from "../../game/catalogue";
import type { Controller } from "../../game/controller";
import { type Cell, layOut, parentsOf, rivalsOf } from "../../game/graph";
import type { IconName } from "../../game/icons";
import { choiceOf } from "../../game/keys";
import { offerLabel } from "../../game/offers";
import type { Task } from "../../generated/schema";
import type { Offer } from "../../net/messages";
import { t } from "../../text/text";
import { usePlay } from "../hud/context";
import { OfferButton, OfferTip, PlaceKey, useHinted } from "../hud/offer";
import { Cost, Emblem, Icon } from "../widgets";
import { Lines } from "./lines";
import { isPlainKey, Sheet } from "./sheet";

const COLUMN_PIXELS = 250;
const COLUMNS = { least: 2, most: 6 };

type State = "known" | "begun" | "queued" | "open" | "wanting" | "locked" | "barred";

const BADGES: Partial<Record<State, IconName>> = {
  known: "check",
  queued: "clock",
  locked: "lock",
  barred: "cross",
};

interface Standing {
  topic: Entry;
  state: State;
  offer?: Offer;
  task?: Task;
}

function standingOf(controller: Controller, topic: Entry): Standing {
  const { colony } = controller;
  const taskOf = (entry: Entry): Task | undefined =>
    colony.view.all("task").find((row) => colony.catalogue.at("topics", row.topic) === entry);
  const isChosen = (entry: Entry): boolean => colony.knows(entry.id) || !!taskOf(entry);
  const offer = controller.offersOf("research").find(({ subject }) => subject?.[1] === topic.id);
  const task = taskOf(topic);
  const stateOf = (): State => {
    if (colony.knows(topic.id)) return "known";
    if (task) return task.piece ? "begun" : "queued";
    if (offer && !offer.refusal) return "open";
    if (rivalsOf(topic, colony.topics).some(isChosen)) return "barred";
    return parentsOf(topic, colony.topics).every(isChosen) ? "wanting" : "locked";
  };
  return { topic, state: stateOf(), offer, task };
}

/** The mouse and the keyboard show a topic before they press it. A finger takes two taps. */
function Topic(props: Standing & { cell: Cell; place: number; shown: boolean; onShow(): void }) {
  const { topic, state, offer, task, cell, place, shown, onShow } = props;
  const { controller, colony, catalogue, seat } = usePlay();
  const isFirstTap = useRef(false);
  const hinted = useHinted(offer ? [offer] : []);
  const cancel = task && controller.offersOf("cancel").find(({ cmd }) => cmd.task === task.id);
  const badge = BADGES[state];
  const press = (): void => {
    onShow();
    if (offer && state === "open" && !isFirstTap.current) controller.choose(offer);
    isFirstTap.current = false;
  };
  const isPriced = ["open", "wanting", "locked"].includes(state);
  return (
    <div class="cell" style={{ "--column": cell.column + 1, "--row": cell.row + 1 }}>
      <button
        type="button"
        class={`topic ${state} ${shown ? "shown" : ""} ${hinted ? "hinted" : ""}`}
        data-topic={topic.id}
        data-cmd={offer && JSON.stringify(offer.cmd)}
        data-aimed={offer && false}
        aria-disabled={state !== "open"}
        aria-describedby={shown ? "topic-details" : undefined}
        onPointerEnter={({ pointerType }) => pointerType !== "touch" && onShow()}
        onPointerDown={({ pointerType }) => {
          isFirstTap.current = pointerType === "touch" && !shown;
        }}
        onFocus={onShow}
        onClick={press}
      >
        <Emblem entry={topic} />
        <b>{nameOf(topic)}</b>
        <span class="state">
          {badge && <Icon name={badge} />}
          {isPriced && <Cost catalogue={catalogue} amounts={topic.cost} stock={seat.stock} />}
          {!isPriced && state !== "begun" && t(`topic.${state}`)}
          {task && state === "begun" && (
            <progress value={task.work_done} max={task.work_needed} aria-label={t("topic.begun")} />
          )}
        </span>
        {place >= 0 && <PlaceKey place={place} />}
      </button>
      {cancel && (
        <OfferButton offer={cancel} class="discard" label={offerLabel(colony, cancel)}>
          <Icon name="cross" />
          <OfferTip offer={cancel} />
        </OfferButton>
      )}
    </div>
  );
}

function Details({ topic, state, offer, task }: Standing) {
  const { controller, colony, catalogue, seat } = usePlay();
  const list = (entries: Entry[]): string => entries.map(nameOf).join(", ");
  const [needs, rivals] = [parentsOf, rivalsOf].map((of) => list(of(topic, colony.topics)));
  const unlocked = catalogue.all("pieces").filter((kind) => needsOf(kind).includes(topic.id));
  const facts = [
    task
      ? t("task.work", { done: task.work_done, needed: task.work_needed })
      : t("research.work", { count: topic.work ?? 0 }),
    needs && t("hud.needs", { topics: needs }),
    rivals && t("research.excludes", { topics: rivals }),
  ];
  return (
    <>
      <Emblem entry={topic} />
      <div id="topic-details">
        <h3>
          {nameOf(topic)} <small>{t(`topic.${state}`)}</small>
        </h3>
        <p>{topic.about}</p>
        <small>{facts.filter(Boolean).join(" · ")}</small>
        {state === "wanting" && <p class="bad">{offer?.refusal?.message}</p>}
      </div>
      <span class="unlocked">
        {unlocked.map((kind) => (
          <Emblem key={kind.id} entry={kind} team={seat.team} />
        ))}
      </span>
      {offer && state === "open" && (
        <button type="button" class="primary" onClick={() => controller.choose(offer)}>
          {t("research.start")}
        </button>
      )}
    </>
  );
}

function useColumns(): number {
  const measure = (): number =>
    Math.max(COLUMNS.least, Math.min(COLUMNS.most, Math.floor(innerWidth / COLUMN_PIXELS)));
  const [columns, setColumns] = useState(measure);
  useLayoutEffect(() => {
    const resize = (): void => setColumns(measure());
    addEventListener("resize", resize);
    return () => removeEventListener("resize", resize);
  }, []);
  return columns;
}

function useDigits(offers: Offer[]): void {
  const { controller } = usePlay();
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const offer = offers[choiceOf(event.code)];
      if (offer && !event.repeat && isPlainKey(event)) controller.choose(offer);
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

export function ResearchScreen() {
  const { controller, colony, catalogue } = usePlay();
  const { topics } = colony;
  // A few topics look better as a block than as one long row.
  const width = Math.min(useColumns(), Math.ceil(Math.sqrt(topics.length * 1.5)));
  const graph = useMemo(() => layOut(topics, width), [catalogue, width]);
  const [shownId, setShownId] = useState("");
  const standings = graph.nodes.map((cell) => ({ cell, ...standingOf(controller, cell.topic) }));
  const shown = standings.find(({ topic }) => topic.id === shownId);
  const open = standings.flatMap(({ state, offer }) => (state === "open" && offer) || []);
  const obstacle = standings.find(({ offer }) => offer?.refusal?.code === "not_allowed")?.offer;
  useDigits(open);
  return (
    <Sheet name="research" title={nameOf(catalogue.find("commands", "research"))} stores>
      <div class="scroller">
        <div class="graph" style={{ "--columns": graph.columns, "--rows": graph.rows }}>
          <Lines graph={graph} shown={shown?.topic} knows={({ id }) => colony.knows(id)} />
          {standings.map((standing) => (
            <Topic
              key={standing.topic.id}
              {...standing}
              place={standing.offer ? open.indexOf(standing.offer) : -1}
              shown={standing === shown}
              onShow={() => setShownId(standing.topic.id)}
            />
          ))}
        </div>
      </div>
      <footer class="details">
        {shown ? (
          <Details {...shown} />
        ) : (
          <div>
            {obstacle && <p class="bad">{obstacle.refusal?.message}</p>}
            <p class="muted">{t("research.about")}</p>
          </div>
        )}
      </footer>
    </Sheet>
  );
}
