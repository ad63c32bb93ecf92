/** The letterbox: the letters that have come, and the one that is being read. */

import { useState } from "preact/hooks";
import { colorOf, nameOf } from "../../game/catalogue";
import { goalsOf, type Mail, mailOf } from "../../game/home";
import { t } from "../../text/text";
import { usePlay } from "../hud/context";
import { OfferButton } from "../hud/offer";
import { Emblem, Icon } from "../widgets";
import { StationSheet } from "./station";

/** How far the story's tallies have come. */
export function Goals() {
  return (
    <>
      {goalsOf(usePlay().colony).map(({ entry, value }) => (
        <label key={entry.id} class="goal" style={{ "--fill": colorOf(entry) }}>
          <Emblem entry={entry} />
          {nameOf(entry)}
          <progress value={value} max={entry.art?.goal} />
          <b>{t("post.goal", { value, goal: entry.art?.goal ?? 0 })}</b>
        </label>
      ))}
    </>
  );
}

function Postage({ mail }: { mail: Mail }) {
  return (
    <span class="postage" style={{ "--stamp": colorOf(mail.entry) }}>
      <span class="postmark">{t("hud.day", { day: mail.row.day })}</span>
      <span class="stamp">
        <Emblem entry={mail.entry} />
      </span>
    </span>
  );
}

function Envelope({ mail }: { mail: Mail }) {
  const offers = usePlay().controller.offersOf("read");
  const offer = offers.find(({ cmd }) => cmd.letter === mail.entry.id);
  return offer ? (
    <OfferButton offer={offer} class="envelope">
      <Postage mail={mail} />
      <span class="seal">
        <Icon name="bee" />
      </span>
      <b>{t("post.open")}</b>
    </OfferButton>
  ) : null;
}

function Page({ mail }: { mail: Mail }) {
  return (
    <article class="letter">
      <header>
        <h3>{nameOf(mail.entry)}</h3>
        <Postage mail={mail} />
      </header>
      {mail.paragraphs.map((paragraph, index) => (
        <p key={index}>{paragraph}</p>
      ))}
    </article>
  );
}

export function LetterSheet() {
  const { colony, controller } = usePlay();
  const all = mailOf(colony);
  const [id, setId] = useState(() => all.filter(({ row }) => !row.opened).at(-1)?.row.id);
  const shown = all.find(({ row }) => row.id === id) ?? all[0];
  const take = ({ row, entry }: Mail): void => {
    const offer = controller.offersOf("read").find(({ cmd }) => cmd.letter === entry.id);
    if (offer && !row.opened) controller.choose(offer);
    setId(row.id);
  };
  return (
    <StationSheet name="letters" title={t("post.title")}>
      <Goals />
      <div class="bureau">
        <div class="scroller blotter" aria-live="polite" tabIndex={shown?.row.opened ? 0 : -1}>
          {!shown && <p>{t("post.none")}</p>}
          {shown?.row.opened ? <Page key={id} mail={shown} /> : shown && <Envelope mail={shown} />}
        </div>
        <ul class="scroller pile">
          {all.map((mail) => (
            <li key={mail.row.id}>
              <button type="button" aria-pressed={mail === shown} onClick={() => take(mail)}>
                {mail.row.opened ? (
                  <Emblem entry={mail.entry} />
                ) : (
                  <Icon name="letter" color="#e8665a" />
                )}
                <span>{mail.row.opened ? nameOf(mail.entry) : t("post.sealed")}</span>
                <small>{t("hud.day", { day: mail.row.day })}</small>
              </button>
            </li>
          ))}
        </ul>
      </div>
    </StationSheet>
  );
}
