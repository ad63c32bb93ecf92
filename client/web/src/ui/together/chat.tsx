import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Match } from "../../game/match";
import type { ChatLine, Roster } from "../../net/messages";
import { t } from "../../text/text";
import { useAttempt, useChanges } from "../hooks";
import { Form, Problem } from "../widgets";

/** Whether the seat's team has another person in it. */
export function hasAllies({ seats }: Roster, seat: number): boolean {
  return seats.some((other, i) => i !== seat && other?.key && other.team === seats[seat]?.team);
}

export function Said({ line: { name, to, text } }: { line: ChatLine }) {
  return (
    <>
      <b>
        <bdi>{name}</bdi>
        {to === "team" && <small> {t("chat.toTeam")}</small>}
      </b>{" "}
      <bdi class="said">{text}</bdi>
    </>
  );
}

function Composer({ match: { connection, roster, seating } }: { match: Match }) {
  const [text, setText] = useState("");
  const attempt = useAttempt();
  useChanges(connection.notices);
  const muted = !!connection.notices.mute;
  const allied = roster?.started && seating && hasAllies(roster, seating.seat);
  // Among rivals, a plan must not go to everyone by mistake.
  const [choice, setChoice] = useState(new Set(roster?.teams).size > 1 ? "team" : "all");
  const send = async (): Promise<void> => {
    setText("");
    await connection
      .request("chat", { to: allied ? choice : "all", text: text.trim() })
      .catch((error) => {
        setText((typed) => text + typed);
        throw error;
      });
  };
  return (
    <>
      <Problem text={attempt.problem} />
      <Form class="inline" onSubmit={() => text.trim() && attempt.run(send)}>
        <input
          aria-label={t("chat.message")}
          placeholder={t(muted ? "notice.muted" : "chat.message")}
          disabled={muted}
          dir="auto"
          enterkeyhint="send"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
        />
        {allied && (
          <select
            aria-label={t("chat.to")}
            value={choice}
            onChange={(event) => setChoice(event.currentTarget.value)}
          >
            <option value="all">{t("chat.all")}</option>
            <option value="team">{t("chat.team")}</option>
          </select>
        )}
      </Form>
    </>
  );
}

export function Chat({ match }: { match: Match }) {
  const list = useRef<HTMLDivElement>(null);
  const { lines } = match.talk;
  useChanges(match.talk);
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [lines.at(-1)]);
  return (
    <section class="panel chat" aria-label={t("chat.title")}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to scroll it. */}
      <div ref={list} role="log" aria-label={t("chat.title")} tabIndex={0}>
        {lines.length === 0 && <p class="muted">{t("chat.empty")}</p>}
        {lines.map((line) => (
          <p key={line.line}>
            <Said line={line} />
          </p>
        ))}
      </div>
      {!match.watching && <Composer match={match} />}
    </section>
  );
}
