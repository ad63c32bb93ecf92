/** What anyone can do about a rude player. */

import { useState } from "preact/hooks";
import type { Match } from "../../game/match";
import { t } from "../../text/text";
import { useAttempt, useChanges } from "../hooks";
import { Field, Form, Modal, Problem } from "../widgets";

interface Accused {
  match: Match;
  name: string;
  playerKey: Uint8Array;
}

function Report({ match, name, playerKey, onClose }: Accused & { onClose(): void }) {
  const [reason, setReason] = useState("");
  const [sent, setSent] = useState(false);
  const attempt = useAttempt();
  const send = async (): Promise<void> => {
    await match.connection.request("report", { key: playerKey, reason: reason.trim() });
    setSent(true);
  };
  return (
    <Modal title={t("report.title", { name })} onClose={onClose}>
      <p role="status">{t(sent ? "report.sent" : "report.about")}</p>
      {!sent && (
        <Form class="inline" onSubmit={() => attempt.run(send)}>
          <Field label={t("report.reason")}>
            <input
              required
              value={reason}
              onInput={(event) => setReason(event.currentTarget.value)}
            />
          </Field>
          <button type="submit" disabled={attempt.busy}>
            {t("report.send")}
          </button>
        </Form>
      )}
      <Problem text={attempt.problem} />
      <button type="button" onClick={onClose}>
        {t("common.close")}
      </button>
    </Modal>
  );
}

export function Conduct({ match, seat }: { match: Match; seat: number }) {
  const { talk, connection } = match;
  const { key, name = "" } = match.roster?.seats[seat] ?? {};
  const [accused, setAccused] = useState<Accused>();
  useChanges(talk);
  if (!key || connection.identity.is(key)) return null;
  const muted = talk.isMuted(key);
  return (
    <>
      <button type="button" aria-pressed={muted} onClick={() => talk.setMuted(key, !muted)}>
        {t("seat.mute")}
      </button>
      <button type="button" onClick={() => setAccused({ match, name, playerKey: key })}>
        {t("seat.report")}
      </button>
      {accused && <Report {...accused} onClose={() => setAccused(undefined)} />}
    </>
  );
}
