/** The coach's card: a lesson about the interface, or else the next step towards the hint. */

import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { nameOf } from "../../game/catalogue";
import { type Gesture, gestureFor, type Lesson } from "../../game/coach";
import { type Binding, keycap } from "../../game/keys";
import type { Command, Menu } from "../../net/messages";
import { t } from "../../text/text";
import { useMedia } from "../hooks";
import { Emblem, Icon } from "../widgets";
import { usePlay } from "./context";
import { IconButton } from "./tip";

/** No catalogue has it, so it can fence off a key within a sentence. */
const FENCE = "\u0001";

const caps = (...bindings: Binding[]): string =>
  bindings.map((binding) => `${FENCE}${keycap(binding)}${FENCE}`).join("");

function Sentence({ text }: { text: string }) {
  return <>{text.split(FENCE).map((part, i) => (i % 2 ? <kbd key={i}>{part}</kbd> : part))}</>;
}

function useDevice(): "touch" | "mouse" {
  return useMedia("(pointer: coarse)") ? "touch" : "mouse";
}

/** What the coach is saying. A lesson waits while the player is in the middle of something. */
export function useCoaching(): { lesson?: Lesson; hint?: Menu["hint"] } {
  const { coach, controller, colony, screen } = usePlay();
  if (!coach.active) return {};
  const { lesson } = coach;
  if (lesson && !screen && !controller.aimed && !controller.drawer) return { lesson };
  return colony.isAwaited ? { hint: controller.colonyMenu.answer?.hint } : {};
}

function Card(props: { title: string; action?: ComponentChildren; children: ComponentChildren }) {
  const { coach, colony, catalogue, seat } = usePlay();
  const [speaker] = colony.scenario.art?.cast ?? [];
  return (
    <section class="coach paper" aria-label={t("coach.title")}>
      {speaker && <Emblem entry={catalogue.find("pieces", speaker)} team={seat.team} />}
      <div>
        <b>{props.title}</b>
        {props.children}
      </div>
      {props.action}
      <IconButton
        class="plain dismiss"
        icon="cross"
        label={t("coach.dismiss")}
        about={t("coach.dismissAbout")}
        onClick={() => coach.setWanted(false)}
      />
    </section>
  );
}

function LessonCard({ lesson }: { lesson: Lesson }) {
  const { coach, colony, view, catalogue } = usePlay();
  const device = useDevice();
  // One who plays on past a lesson has no use for it.
  useEffect(() => {
    const { turn } = view.game;
    return colony.match.changes.listen(() => {
      if (colony.view.game.turn !== turn) coach.learn(lesson);
    });
  }, [lesson]);
  const goals = view
    .all("objective")
    .map(({ def }) => catalogue.at("objectives", def))
    .filter(({ optional }) => !optional);
  const text = t(`lesson.${lesson}.${device}`, {
    goals: goals.map(nameOf).join(" · "),
    pan: caps("panUp", "panLeft", "panDown", "panRight"),
    turn: caps("turnLeft", "turnRight"),
    home: caps("home"),
    colony: caps("colony"),
    next: caps("nextIdle"),
    skip: caps("skipTurns"),
  });
  const next = (
    <button type="button" class="primary" onClick={() => coach.learn(lesson)}>
      {t("coach.next")}
    </button>
  );
  return (
    <Card title={t(`lesson.${lesson}`)} action={next}>
      <p>
        <Sentence text={text} />
      </p>
    </Card>
  );
}

function describeGesture(gesture: Gesture, device: "touch" | "mouse"): string {
  const { name = "", binding } = gesture;
  const values = { name, key: binding ? caps(binding) : "" };
  const hasKey = gesture.do === "press" && binding && device === "mouse";
  return t(hasKey ? "gesture.pressOrKey" : `gesture.${gesture.do}.${device}`, values);
}

function StepCard({ id, cmd }: { id: string; cmd: Command }) {
  const { controller, catalogue, view, screen } = usePlay();
  const device = useDevice();
  const hint = catalogue.find("hints", id);
  const gesture = gestureFor(controller, cmd, screen);
  const actor = gesture.do === "select" && view.get("piece", cmd.piece);
  const point = (): void => {
    // To ask is as good as to stall: the board lights the hint's tile.
    controller.stalled = true;
    if (actor) controller.select(actor);
    else if (cmd.tile) {
      controller.rotation = cmd.rotation ?? 0;
      controller.point(cmd.tile, device === "touch" ? "tap" : "keys");
      controller.focus.notify(cmd.tile);
    }
    controller.notify();
  };
  const showMe = gesture.do !== "press" && gesture.do !== "close" && (
    <button type="button" onClick={point}>
      {t("coach.show")}
    </button>
  );
  return (
    <Card title={nameOf(hint)} action={showMe}>
      <p class="why">{hint.about}</p>
      <p class="gesture">
        <Icon name="arrow" />
        <span>
          <Sentence text={describeGesture(gesture, device)} />
        </span>
      </p>
    </Card>
  );
}

export function CoachCard() {
  const { lesson, hint } = useCoaching();
  if (lesson) return <LessonCard lesson={lesson} />;
  return hint?.cmd ? <StepCard id={hint.id} cmd={hint.cmd} /> : null;
}
