/** A run's page: what it achieved, how to check it, and the ways to watch, race and dispute it. */

import { useEffect, useState } from "preact/hooks";
import { fetchRun, fetchServer, type RunNotes, runUrl } from "../../net/api";
import type { Connection } from "../../net/connection";
import { dateOf, stopwatch, type TextKey, t } from "../../text/text";
import { useAttempt, useLoaded } from "../hooks";
import { VideoLink } from "../leaderboard";
import { createMatch } from "../lobby/setup";
import { Antechamber } from "../match";
import { boardRoute, linkTo } from "../route";
import { Icon, Problem } from "../widgets";
import { ReportForm, RulingForm, VideoForm } from "./disputes";
import { describeBoard, RecordsPage, scenarioName, useScenarios } from "./page";

function Signers({ notes }: { notes: RunNotes }) {
  return (
    <table>
      <tbody>
        {notes.signers.map(({ key, name, result: { outcome, turns, score } }) => (
          <tr key={key}>
            <td class="who">
              <a href={linkTo({ player: key })}>
                <bdi>{name}</bdi>
              </a>
            </td>
            <td>{t(outcome === "won" ? "results.won" : "results.lost")}</td>
            <td class="number">{t("history.feat", { count: turns, score })}</td>
            <td class="number">{notes.time_ms ? stopwatch(notes.time_ms) : t("run.untimed")}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Uses({ notes }: { notes: RunNotes }) {
  const { run, sealed, ranked, video } = notes;
  return (
    <div class="buttons">
      {!sealed && (
        <>
          <a class="button primary" href={linkTo({ replay: run })}>
            <Icon name="play" /> {t("run.watch")}
          </a>
          <a class="button" href={linkTo({ race: run })}>
            <Icon name="ghost" /> {t("run.race")}
          </a>
          <a class="button" href={runUrl(run)} download={`${run.slice(0, 12)}.skeprun`}>
            <Icon name="download" /> {t("board.run")}
          </a>
        </>
      )}
      {ranked && (
        <a class="button" href={linkTo({ ...boardRoute(notes), around: notes.signers[0]?.key })}>
          {t("run.board")}
        </a>
      )}
      {video && <VideoLink url={video} label={video} />}
    </div>
  );
}

function Proof({ notes }: { notes: RunNotes }) {
  const { value: server } = useLoaded(fetchServer, 0);
  const retired = server?.old_keys.find(({ key }) => key === notes.notary)?.retired;
  const isOurs = retired !== undefined || server?.key === notes.notary;
  return (
    <section class="panel stack">
      <h2>{t("run.proof")}</h2>
      {notes.ranked && <p>{t(`proves.${notes.kind}` as TextKey)}</p>}
      <p>{t(notes.sealed ? "run.sealed" : "run.check")}</p>
      {isOurs && !notes.sealed && (
        <code>{`skepd verify ${notes.run.slice(0, 12)}.skeprun --server-key ${notes.notary}`}</code>
      )}
      {retired !== undefined && <small>{t("run.oldKey", { date: dateOf(retired) })}</small>}
      {server && !isOurs && <Problem text={t("run.strangeKey")} />}
    </section>
  );
}

export function RunScreen(props: { connection: Connection; run: string; turn?: string }) {
  const { connection, run } = props;
  const scenarios = useScenarios();
  const [changes, setChanges] = useState(0);
  const { value: notes, problem } = useLoaded(() => fetchRun(run), changes);
  const forms = notes && { connection, notes, onChange: () => setChanges(changes + 1) };
  const isOwn = notes?.signers.some(({ key }) => key === connection.identity.keyHex);
  return (
    <RecordsPage title={notes ? scenarioName(scenarios, notes.scenario) : t("run.title")}>
      <Problem text={problem} />
      {forms && (
        <>
          <section class="panel stack run">
            <p>{`${describeBoard(scenarios, notes)} · ${dateOf(notes.received)}`}</p>
            {notes.review === "reviewed" && <p class="good">{t("run.reviewed")}</p>}
            {notes.reason && <Problem text={t("run.struck", { reason: notes.reason })} />}
            <Signers notes={notes} />
            <Uses notes={notes} />
          </section>
          <Proof notes={notes} />
          <section class="panel stack">
            <h2>{t("dispute.title")}</h2>
            {notes.disputes > 0 && <p>{t("dispute.open", { count: notes.disputes })}</p>}
            {isOwn && !notes.sealed && notes.review !== "reviewed" && <VideoForm {...forms} />}
            {connection.identity.name ? (
              <ReportForm {...forms} turn={Number(props.turn) || 1} />
            ) : (
              <p class="muted">{t("dispute.needsName")}</p>
            )}
            {connection.admin && <RulingForm {...forms} />}
          </section>
        </>
      )}
    </RecordsPage>
  );
}

/** Starts a match on a run's seed, with that run as its ghost. */
export function RaceScreen({ connection, run }: { connection: Connection; run: string }) {
  const attempt = useAttempt();
  useEffect(() => {
    const link = location.hash;
    attempt.run(async () => {
      const { scenario, seed, options, seats } = await fetchRun(run);
      if (!seed) throw new Error(t("run.sealed"));
      const plan = { scenario, kind: "set-seed", seed, options, seats, private: true };
      const route = await createMatch(connection, plan);
      if (location.hash === link) location.replace(linkTo({ ...route, ghost: run }));
    });
  }, []);
  if (!attempt.problem) return <p class="page loading">{t("app.loading")}</p>;
  return (
    <Antechamber>
      <Problem text={attempt.problem} />
    </Antechamber>
  );
}
