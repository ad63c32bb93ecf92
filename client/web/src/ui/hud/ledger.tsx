/** The panels at the left: objectives, the queue of work, and the recipes. */

import type { ComponentChildren } from "preact";
import { type Entry, nameOf } from "../../game/catalogue";
import type { Colony } from "../../game/colony";
import { offerLabel } from "../../game/offers";
import type { Chain, Task } from "../../generated/schema";
import { t } from "../../text/text";
import { Cost, Emblem, Icon } from "../widgets";
import { usePlay } from "./context";
import { OfferButton, OfferTip } from "./offer";
import { Tip } from "./tip";

export function Section(props: {
  title: string;
  aside?: string;
  class?: string;
  children: ComponentChildren;
}) {
  return (
    <details class={`panel section ${props.class ?? ""}`} open={innerWidth > 800}>
      <summary>
        {props.title}
        <small>{props.aside}</small>
      </summary>
      {props.children}
    </details>
  );
}

export function Objectives() {
  const { view, catalogue, seat } = usePlay();
  const objectives = view.all("objective");
  const score = view.all("team").find(({ number }) => number === seat.team)?.score ?? 0;
  if (objectives.length === 0) return null;
  return (
    <Section title={t("hud.objectives")} aside={`${t("hud.score")} ${score}`}>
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
                {entry.optional && <small>{t("hud.optional")}</small>}
              </Tip>
            </li>
          );
        })}
      </ul>
    </Section>
  );
}

function subjectOfTask({ catalogue, view }: Colony, task: Task): Entry {
  if (task.topic) return catalogue.at("topics", task.topic);
  return catalogue.at("pieces", task.kind || (view.get("piece", task.piece)?.kind ?? 0));
}

export function Tasks() {
  const { controller, colony, view, seat } = usePlay();
  const tasks = view.all("task").filter((task) => task.seat === seat.number || task.topic);
  if (tasks.length === 0) return null;
  return (
    <Section title={t("hud.tasks")}>
      <ul class="rows tasks">
        {tasks.map((task) => {
          const subject = subjectOfTask(colony, task);
          const cancel = controller.offersOf("cancel").find(({ cmd }) => cmd.task === task.id);
          return (
            <li key={task.id}>
              <Emblem entry={subject} team={seat.team} />
              <span>
                {t(`task.${task.type}`, { name: nameOf(subject) })}
                {task.piece ? (
                  <progress value={task.work_done} max={task.work_needed} />
                ) : (
                  <small> {t("hud.queued")}</small>
                )}
              </span>
              {cancel && (
                <OfferButton offer={cancel} class="plain" label={offerLabel(colony, cancel)}>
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

function Recipe({ recipe, links }: { recipe: Entry; links: Chain[] }) {
  const { catalogue } = usePlay();
  const station = (link: Chain): string =>
    nameOf(catalogue.find("tags", recipe.steps?.[link.step]?.station ?? ""));
  const backedUp = (link: Chain): boolean => link.stall === "full" && link !== links.at(-1);
  const state = (link: Chain): string => {
    if (link.stall === "none") return t("chain.made", { made: link.made });
    return t(backedUp(link) ? "stall.backlog" : `stall.${link.stall}`);
  };
  // A step that is backed up, or that the one before has left dry, is the victim of another.
  const dry = (link: Chain): boolean =>
    link.stall === "no_input" && links[link.step - 1]?.waiting === 0;
  const cause = links.find((link) => link.stall !== "none" && !backedUp(link) && !dry(link));
  return (
    <li>
      <Emblem entry={recipe} />
      <span>
        {nameOf(recipe)}
        {cause && (
          <small class={cause.stall === "full" ? "stall muted" : "stall"}>
            {links.length > 1 ? `${station(cause)}: ${state(cause)}` : state(cause)}
          </small>
        )}
      </span>
      <span class="links">
        {links.map((link) => (
          <i key={link.id} class={link.stall === "none" ? "" : "stalled"}>
            {link.made}
          </i>
        ))}
      </span>
      <Tip title={nameOf(recipe)}>
        {recipe.about}
        {links.map((link) => (
          <span key={link.id} class="step">
            <b>{station(link)}</b>
            <Cost catalogue={catalogue} amounts={recipe.steps?.[link.step]?.takes} />
            <Icon name="arrow" />
            <Cost catalogue={catalogue} amounts={recipe.steps?.[link.step]?.gives} />
            <small>{state(link)}</small>
          </span>
        ))}
      </Tip>
    </li>
  );
}

export function Chains() {
  const { view, catalogue, seat } = usePlay();
  const links = view.all("chain").filter((link) => link.seat === seat.number);
  const begun = links.filter((link) => link.stall !== "no_station");
  const recipes = [...new Set(begun.map((link) => link.recipe))];
  if (recipes.length === 0) return null;
  return (
    <Section title={t("hud.chains")} class="chains">
      <ul class="rows">
        {recipes.map((place) => (
          <Recipe
            key={place}
            recipe={catalogue.at("recipes", place)}
            links={links.filter((link) => link.recipe === place)}
          />
        ))}
      </ul>
    </Section>
  );
}
