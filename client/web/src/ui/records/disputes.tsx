/** A run's video, reports of it, and what a moderator does about them. */

import { bytesToHex } from "@noble/hashes/utils";
import { useState } from "preact/hooks";
import type { RunNotes } from "../../net/api";
import type { Connection } from "../../net/connection";
import type { Answers, Review } from "../../net/messages";
import { dateOf, t } from "../../text/text";
import { useAttempt, useLoaded } from "../hooks";
import { linkTo } from "../route";
import { Field, Form, Problem } from "../widgets";
import { RecordsPage, scenarioName, useScenarios } from "./page";

interface Subject {
  connection: Connection;
  notes: RunNotes;
  onChange(): void;
}

interface Sending {
  send(type: keyof Answers, fields: object): void;
  sent: boolean;
  busy: boolean;
  problem: string;
}

function useSending({ connection, notes, onChange }: Subject): Sending {
  const { run, busy, problem } = useAttempt();
  const [sent, setSent] = useState(false);
  const send: Sending["send"] = (type, fields) =>
    run(async () => {
      setSent(false);
      await connection.until(() => connection.status !== "dialling");
      await connection.request(type, { run: notes.run, ...fields });
      setSent(true);
      onChange();
    });
  return { send, sent, busy, problem };
}

export function VideoForm(props: Subject) {
  const [url, setUrl] = useState(props.notes.video ?? "");
  const { send, busy, problem } = useSending(props);
  return (
    <>
      <Form class="entry" onSubmit={() => send("video", { url: url.trim() })}>
        <Field label={t("run.video")}>
          <input type="url" value={url} onInput={(event) => setUrl(event.currentTarget.value)} />
        </Field>
        <button type="submit" disabled={busy || url.trim() === (props.notes.video ?? "")}>
          {t("run.linkVideo")}
        </button>
      </Form>
      <Problem text={problem} />
    </>
  );
}

export function ReportForm(props: Subject & { turn: number }) {
  const [turn, setTurn] = useState(props.turn);
  const [reason, setReason] = useState("");
  const { send, sent, busy, problem } = useSending(props);
  return (
    <>
      <Form class="entry report" onSubmit={() => send("dispute", { turn, reason: reason.trim() })}>
        <Field label={t("dispute.turn")}>
          <input
            required
            type="number"
            min={1}
            max={props.notes.signers[0]?.result.turns}
            value={turn}
            onInput={(event) => setTurn(event.currentTarget.valueAsNumber)}
          />
        </Field>
        <Field label={t("dispute.reason")}>
          <input
            required
            value={reason}
            onInput={(event) => setReason(event.currentTarget.value)}
          />
        </Field>
        <button type="submit" disabled={busy}>
          {t("dispute.send")}
        </button>
      </Form>
      {sent && (
        <p class="good" role="status">
          {t("dispute.sent")}
        </p>
      )}
      <Problem text={problem} />
    </>
  );
}

export function RulingForm(props: Subject) {
  const [reason, setReason] = useState("");
  const { send, busy, problem } = useSending(props);
  const rule = (review: Review): void => send("review", { review, reason: reason.trim() });
  const ruled = props.notes.review !== "none";
  return (
    <>
      <h3>{t("ruling.title")}</h3>
      <Form class="entry" onSubmit={() => rule("struck")}>
        <Field label={t("ruling.reason")}>
          <input
            required
            value={reason}
            onInput={(event) => setReason(event.currentTarget.value)}
          />
        </Field>
        <button type="submit" class="bad" disabled={busy}>
          {t("ruling.strike")}
        </button>
        <button type="button" disabled={busy} onClick={() => rule("reviewed")}>
          {t("ruling.review")}
        </button>
        <button type="button" disabled={busy || !ruled} onClick={() => rule("none")}>
          {t("ruling.undo")}
        </button>
      </Form>
      <Problem text={problem} />
    </>
  );
}

export function DisputesScreen({ connection }: { connection: Connection }) {
  const scenarios = useScenarios();
  const read = async (): Promise<Answers["disputes"]> => {
    await connection.until(() => connection.status !== "dialling");
    return connection.request("disputes");
  };
  const { value, problem } = useLoaded(read, connection.status);
  return (
    <RecordsPage title={t("dispute.list")}>
      <section class="panel matches">
        <Problem text={problem} />
        {value?.disputes.length === 0 && <p class="muted">{t("dispute.none")}</p>}
        <ul>
          {value?.disputes.map(({ run, scenario, key, name, turn, reason, at }) => (
            <li key={run + bytesToHex(key)}>
              <div>
                <bdi>{reason}</bdi>
                <small>
                  {scenarioName(scenarios, scenario)} · {dateOf(at)} · <bdi>{name}</bdi>
                </small>
              </div>
              <a class="button" href={linkTo({ replay: run, turn: String(turn) })}>
                {t("hud.turn", { turn })}
              </a>
              <a class="button" href={linkTo({ run })}>
                {t("ruling.go")}
              </a>
            </li>
          ))}
        </ul>
      </section>
    </RecordsPage>
  );
}
