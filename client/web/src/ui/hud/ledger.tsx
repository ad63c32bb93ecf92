/** The panels at the left: objectives, the queue of work, and the recipes. */

import type { ComponentChildren } from "preact";
import { nameOf } from "../../game/catalogue";
import { type Production, productionsOf } from "../../game/chains";
import { offerLabel } from "../../game/offers";
import { describeTask, subjectOfTask } from "../../game/tasks";
import { signed, t } from "../../text/text";
import { Cost, Emblem, Icon } from "../widgets";
import { usePlay } from "./context";
import { OfferButton, OfferTip } from "./offer";
import { Tip } from "./tip";

export function Section(props: {
  title: string;
  aside?: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}) {
  return (
    <details class={`panel section ${props.class ?? ""}`} open>
      <summary>
        {props.title}
        {props.aside}
      </summary>
      {props.children}
    </details>
  );
}

function Score() {
  const { colony, view, catalogue } = usePlay();
  return (
    <>
      <small>{t("hud.scored", { score: colony.score })}</small>
      <Tip title={t("hud.scored", { score: colony.score })}>
        {view.all("score").map(({ id, def, points }) => {
          const entry = catalogue.at("scores", def);
          return (
            <span key={id}>
              {nameOf(entry)}: {signed(points)} <small>{entry.about}</small>
            </span>
          );
        })}
      </Tip>
    </>
  );
}

export function Objectives() {
  const { view, catalogue } = usePlay();
  const objectives = view.all("objective");
  if (objectives.length === 0) return null;
  return (
    <Section title={t("hud.objectives")} class="objectives" aside={<Score />}>
      <ul class="rows">
        {objectives.map(({ id, def, progress, goal, turn }) => {
          const entry = catalogue.at("objectives", def);
          return (
            <li key={id} class={turn ? "met" : ""}>
              <Icon name={turn ? "check" : entry.optional ? "star" : "hex"} />
              <span>{nameOf(entry)}</span>
              {!turn && goal > 1 && <small>{`${progress}/${goal}`}</small>}
              <Tip title={nameOf(entry)}>
                {entry.about}
                {turn > 0 && <small>{t("objective.met", { turn })}</small>}
                {!turn && goal > 1 && <small>{t("objective.progress", { progress, goal })}</small>}
                <small>{t(entry.optional ? "objective.optional" : "objective.needed")}</small>
              </Tip>
            </li>
          );
        })}
      </ul>
    </Section>
  );
}

export function Tasks() {
  const { controller, colony, view, seat } = usePlay();
  const tasks = view.all("task").filter((task) => task.seat === seat.number || task.topic);
  if (tasks.length === 0) return null;
  return (
    <Section title={t("hud.tasks")}>
      <ul class="rows tasks">
        {tasks.map((task) => {
          const name = describeTask(colony, task);
          const { work_done: done, work_needed: needed } = task;
          const cancel = controller.offersOf("cancel").find(({ cmd }) => cmd.task === task.id);
          return (
            <li key={task.id}>
              <Emblem entry={subjectOfTask(colony, task)} team={seat.team} />
              <span>
                {name}
                {task.piece ? (
                  <progress value={done} max={needed} />
                ) : (
                  <small> {t("hud.queued")}</small>
                )}
                <Tip title={name}>
                  {t("task.work", { done, needed })}
                  <small>{t(task.piece ? "task.workAbout" : "task.queuedAbout")}</small>
                </Tip>
              </span>
              {cancel && (
                <OfferButton offer={cancel} class="plain iconic" label={offerLabel(colony, cancel)}>
                  <Icon name="cross" />
                  <OfferTip offer={cancel} />
                </OfferButton>
              )}
            </li>
          );
        })}
      </ul>
    </Section>
  );
}

function Recipe({ recipe, steps, cause }: Production) {
  const { catalogue } = usePlay();
  return (
    <li>
      <Emblem entry={recipe} />
      <span>
        {nameOf(recipe)}
        {cause && (
          <small class={cause.link.stall === "full" ? "stall muted" : "stall"}>
            {steps.length > 1 ? `${nameOf(cause.station)}: ${cause.state}` : cause.state}
          </small>
        )}
      </span>
      <span class="links">
        {steps.map(({ link }) => (
          <i key={link.id} class={link.stall === "none" ? "" : "stalled"}>
            {link.made}
          </i>
        ))}
      </span>
      <Tip title={nameOf(recipe)}>
        {recipe.about}
        {steps.map(({ link, station, takes, gives, state }) => (
          <span key={link.id} class="step">
            <b>{nameOf(station)}</b>
            {takes && <Cost catalogue={catalogue} amounts={takes} sign="−" />}
            {gives && <Cost catalogue={catalogue} amounts={gives} sign="+" />}
            <small>{state}</small>
          </span>
        ))}
        <small>{t("chain.about")}</small>
      </Tip>
    </li>
  );
}

export function Chains() {
  const productions = productionsOf(usePlay().colony).filter(({ begun }) => begun);
  if (productions.length === 0) return null;
  return (
    <Section title={t("hud.chains")} class="chains">
      <ul class="rows">
        {productions.map((production) => (
          <Recipe key={production.recipe.id} {...production} />
        ))}
      </ul>
    </Section>
  );
}
