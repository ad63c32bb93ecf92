/** The kitchen: the chores in their order, the larder, and the worktop that is pressed for a stroke. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { nameOf } from "../../game/catalogue";
import { buffsOf, type Cooking, cookingOf } from "../../game/home";
import { subjectOf } from "../../game/offers";
import { t } from "../../text/text";
import { usePlay } from "../hud/context";
import { Emblem, Icon } from "../widgets";
import { StationSheet } from "./station";
import { Worktop } from "./worktop";

function Steps({ cooking: { chores, chore } }: { cooking: Cooking }) {
  const now = chore ? chores.indexOf(chore) : chores.length;
  return (
    <ol class="chores">
      {chores.map((step, index) => (
        <li key={step.id} class={index < now ? "good" : ""} aria-current={index === now && "step"}>
          {index < now ? <Icon name="check" /> : <Emblem entry={step} />}
          {nameOf(step)}
        </li>
      ))}
    </ol>
  );
}

function Larder({ cooking, onChoice }: { cooking: Cooking; onChoice(): void }) {
  const { controller, colony } = usePlay();
  return (
    <div class="larder">
      {controller.offersOf("add").map((offer) => {
        const ingredient = subjectOf(colony, offer);
        const choose = (): void => {
          controller.choose(offer);
          onChoice();
        };
        return (
          <button
            key={ingredient.id}
            type="button"
            aria-pressed={cooking.ingredients.includes(ingredient)}
            onClick={choose}
          >
            <Emblem entry={ingredient} />
            <b>{nameOf(ingredient)}</b>
            <small>{ingredient.about}</small>
          </button>
        );
      })}
    </div>
  );
}

function Buffs({ cooking: { ingredients, meal } }: { cooking: Cooking }) {
  const buffs = buffsOf(usePlay().colony, meal ? [...ingredients, meal] : ingredients);
  return buffs.length > 0 ? (
    <div class="tray buffs">
      <h3>{t("kitchen.buffs")}</h3>
      <ul class="rows">
        {buffs.map((buff) => (
          <li key={buff.id}>
            <Emblem entry={buff} />
            <span>
              {nameOf(buff)} <small>{buff.about}</small>
            </span>
          </li>
        ))}
      </ul>
    </div>
  ) : null;
}

function Stove({ cooking }: { cooking: Cooking }) {
  const { controller } = usePlay();
  const worktop = useRef<HTMLButtonElement>(null);
  const { chore, strokes, meal } = cooking;
  const hindrance = controller.offersOf("cook")[0]?.refusal;
  const isReady = !!chore && !hindrance;
  const step = chore ?? meal;
  const title = step ? nameOf(step) : t("kitchen.served");
  const most = chore?.strokes ?? 1;
  const takeUp = (): void => worktop.current?.focus();
  useLayoutEffect(takeUp, [chore]);
  return (
    <div class="scroller stack stove">
      <Steps cooking={cooking} />
      <div class="range">
        <button
          ref={worktop}
          type="button"
          class="worktop"
          aria-label={isReady ? undefined : title}
          aria-disabled={!isReady}
          onClick={() => hindrance || controller.perform("cook")}
        >
          <Worktop cooking={cooking} />
          {isReady && <b>{t("kitchen.press", { chore: title, done: strokes, most })}</b>}
        </button>
        <div class="stack">
          <div role="status">
            <h3>{title}</h3>
            <p>{hindrance?.message ?? step?.about}</p>
          </div>
          <Larder cooking={cooking} onChoice={takeUp} />
          <Buffs cooking={cooking} />
        </div>
      </div>
    </div>
  );
}

export function KitchenSheet() {
  const cooking = cookingOf(usePlay().colony);
  return (
    <StationSheet name="kitchen" title={t("kitchen.title")}>
      {cooking ? (
        <Stove cooking={cooking} />
      ) : (
        <div class="stack cold">
          <Worktop />
          <p>{t("reason.not_hungry")}</p>
        </div>
      )}
    </StationSheet>
  );
}
