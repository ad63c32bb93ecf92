/** A conversation, at the foot of the screen. It can be set aside, since the game does not wait. */

import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { BufferGeometry } from "three";
import { Advisor } from "../../game/advisor";
import { type Entry, nameOf } from "../../game/catalogue";
import { conversationOf, likenessOf } from "../../game/conversation";
import { choiceOf } from "../../game/keys";
import { settings } from "../../game/settings";
import type { Moment } from "../../net/messages";
import type { Board } from "../../scene/board";
import { portraitOf } from "../../scene/figures";
import { speechOf } from "../../sound/speech";
import { t } from "../../text/text";
import { Emblem, Icon, Modal, Picture } from "../widgets";
import { usePlay } from "./context";
import { useTyping } from "./typing";

const PORTRAIT_PIXELS = 256;
const turned = new WeakMap<BufferGeometry, BufferGeometry>();

/** The last words stay on show until the next have come, so that the panel does not blink. */
function useMoment(): Moment | undefined {
  const { colony, view } = usePlay();
  const [moment, setMoment] = useState<Moment>();
  const advisor = useMemo(() => {
    const ask = ({ language }: { language: string; place: number[] }) =>
      colony.match.connection.request("conversation", { language });
    const made = new Advisor(ask, (): void => {
      if (made.answer) setMoment(made.answer.conversation ?? undefined);
    });
    return made;
  }, [colony]);
  const row = conversationOf(colony);
  const language = settings.get("language");
  useLayoutEffect(() => {
    advisor.ask(row && { language, place: [row.id, row.answers, row.offered] });
    if (!row) setMoment(undefined);
  });
  // A new view follows a lost connection, which may have taken the request with it.
  useLayoutEffect(() => advisor.refresh(), [view]);
  return row && moment;
}

/** A model looks to the right, and a speaker is turned most of the way to the player. */
function facingUs(model: BufferGeometry): BufferGeometry {
  const made = turned.get(model) ?? model.clone().rotateY(-0.6).rotateX(-0.2);
  turned.set(model, made);
  return made;
}

function Portrait({ speaker, talks }: { speaker: Entry; talks: boolean }) {
  const { colony } = usePlay();
  const likeness = likenessOf(colony, speaker);
  const model = likeness.class && portraitOf(likeness, colony.seating.team);
  return (
    <div class={talks ? "face talks" : "face"}>
      {model ? (
        <Picture model={facingUs(model)} pixels={PORTRAIT_PIXELS} />
      ) : (
        <Emblem entry={likeness} />
      )}
    </div>
  );
}

/** Enter and a click hurry the line, and then go on. They never take an option unasked. */
function Exchange({ moment }: { moment: Moment }) {
  const { controller, catalogue } = usePlay();
  const { speaker, text = "", options } = moment;
  const speech = speaker ? speechOf(catalogue.sound, speaker) : undefined;
  const { typed, rest, hurry } = useTyping(text, speech);
  const root = useRef<HTMLDivElement>(null);
  const goOn = (): void => {
    if (rest) hurry();
    else if (options.length === 0) controller.reply(moment);
  };
  const moveFocus = (step: number): void => {
    const buttons = [...(root.current?.querySelectorAll<HTMLElement>(".options button") ?? [])];
    const at = buttons.indexOf(document.activeElement as HTMLElement);
    buttons.at(at < 0 ? Math.min(step, 0) : (at + step) % buttons.length)?.focus();
  };
  const press = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const chosen = options[choiceOf(event.code)];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const goes = ["Enter", " "].includes(event.key) && !(event.target as Element).closest("button");
    if (!chosen && !step && !goes) return;
    event.preventDefault();
    if (event.repeat && !step) return;
    if (rest || goes) goOn();
    else if (step) moveFocus(step);
    else controller.reply(moment, chosen?.option);
  };
  useLayoutEffect(() => {
    const dialog = root.current?.closest("dialog");
    const click = ({ target }: MouseEvent): void => {
      if (!(target as Element).closest("button")) goOn();
    };
    const life = new AbortController();
    dialog?.addEventListener("keydown", press, life);
    dialog?.addEventListener("click", click, life);
    return () => life.abort();
  });
  // The button that was pressed has gone with the last line.
  useLayoutEffect(() => root.current?.closest("dialog")?.focus(), [moment.answers]);
  return (
    <div class="exchange" ref={root}>
      {speaker && <Portrait speaker={catalogue.find("speakers", speaker)} talks={!!rest} />}
      {text && (
        <p class={speaker ? "words" : "words narration"} aria-hidden="true">
          {typed}
          <span class="untyped">{rest}</span>
        </p>
      )}
      {options.length > 0 ? (
        <ol class={rest ? "options untyped" : "options"}>
          {options.map(({ option, text: label }, place) => (
            <li key={option}>
              <button
                type="button"
                aria-label={label}
                onClick={() => controller.reply(moment, option)}
              >
                <kbd>{place + 1}</kbd>
                {label}
              </button>
            </li>
          ))}
        </ol>
      ) : (
        <button type="button" class={rest ? "onward" : "onward current"} onClick={goOn}>
          {t("talk.onward")}
          <kbd>↵</kbd>
        </button>
      )}
    </div>
  );
}

/** False until the board has shown what led to the conversation. */
function useCue(talking: boolean, board: Board | undefined): boolean {
  const [cued, setCued] = useState(false);
  useEffect(() => {
    if (!talking) return setCued(false);
    const timer = setTimeout(() => setCued(true), (board?.timeline.end ?? 0) - performance.now());
    return () => clearTimeout(timer);
  }, [talking]);
  return cued;
}

export function Conversation({ board }: { board?: Board }) {
  const { catalogue } = usePlay();
  const moment = useMoment();
  const cued = useCue(!!moment, board);
  const [asideRow, setAsideRow] = useState(0);
  if (!moment || !cued) return null;
  const name = moment.speaker && nameOf(catalogue.find("speakers", moment.speaker));
  if (asideRow === moment.row) {
    return (
      <button type="button" class="primary resume-talk" onClick={() => setAsideRow(0)}>
        <Icon name="chat" />
        {name ? t("talk.resumeWith", { name }) : t("talk.resume")}
      </button>
    );
  }
  const setAside = (): void => setAsideRow(moment.row);
  return (
    <Modal
      title={name || t("talk.title")}
      class={name ? "conversation spoken" : "conversation"}
      corner={
        <button type="button" class="plain" onClick={setAside}>
          {t("talk.later")}
          <kbd>Esc</kbd>
        </button>
      }
      onClose={setAside}
    >
      <p class="unseen" aria-live="polite">
        {name && `${name}: `}
        {moment.text}
      </p>
      <Exchange key={`${moment.row} ${moment.line} ${moment.text}`} moment={moment} />
    </Modal>
  );
}
