/** A player's page: personal bests, blind attempts, and any runs that were struck. */

import { type Career, fetchCareer, fetchServer, liveSplitUrl } from "../../net/api";
import type { Scenario } from "../../net/messages";
import { t } from "../../text/text";
import { useLoaded } from "../hooks";
import { EntryLinks } from "../leaderboard";
import { boardRoute, linkTo } from "../route";
import { Icon, Problem } from "../widgets";
import { describeFeat } from "./history";
import { describeBoard, RecordsPage, scenarioName, useScenarios } from "./page";

interface Part {
  career: Career;
  scenarios: Scenario[];
}

function Bests({ career: { bests, next, key }, scenarios }: Part) {
  const { value: server } = useLoaded(fetchServer, 0);
  return (
    <section class="panel stack">
      <h2>{t("player.bests")}</h2>
      {bests.length === 0 && <p class="muted">{t("player.none")}</p>}
      <table class="entries bests">
        <tbody>
          {bests.map((best) => (
            <tr key={best.run + best.pack}>
              <td class="who">
                <a href={linkTo({ ...boardRoute(best), around: key })}>
                  <b>{scenarioName(scenarios, best.scenario)}</b>
                </a>
                <small>
                  {describeBoard(scenarios, best)}
                  {server && best.pack !== server.pack && ` · ${t("player.oldPack")}`}
                </small>
              </td>
              <td class="number">{t("player.rank", { rank: best.rank })}</td>
              <td class="number">{describeFeat(best.kind, best)}</td>
              <td class="number">
                <EntryLinks entry={best} kind={best.kind} sealed={best.sealed} />
                {!best.sealed && (
                  <a href={liveSplitUrl(best, key)} download title={t("splits.export")}>
                    <Icon name="clock" />
                  </a>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {next && (
        <a class="button" href={linkTo({ player: key, after: String(next) })}>
          {t("board.next")}
        </a>
      )}
    </section>
  );
}

const COUNTS = ["attempts", "won", "lost", "abandoned"] as const;

function BlindAttempts({ career: { blind }, scenarios }: Part) {
  if (blind.length === 0) return null;
  return (
    <section class="panel stack attempts">
      <h2>{t("player.blind")}</h2>
      <table>
        <thead>
          <tr>
            <th>{t("board.scenario")}</th>
            {COUNTS.map((count) => (
              <th key={count} class="number">
                {t(`player.${count}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {blind.map((row) => (
            <tr key={row.scenario}>
              <td>{scenarioName(scenarios, row.scenario)}</td>
              {COUNTS.map((count) => (
                <td key={count} class="number">
                  {row[count]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <small>{t("player.abandonedAbout")}</small>
    </section>
  );
}

function Strikes({ career: { struck }, scenarios }: Part) {
  if (struck.length === 0) return null;
  return (
    <section class="panel stack strikes">
      <h2>{t("player.struck")}</h2>
      {struck.map(({ run, scenario, reason }) => (
        <p key={run}>
          <a href={linkTo({ run })}>{scenarioName(scenarios, scenario)}</a>: <bdi>{reason}</bdi>
        </p>
      ))}
    </section>
  );
}

export function PlayerScreen({ player, after }: { player: string; after?: string }) {
  const scenarios = useScenarios();
  const { value: career, problem } = useLoaded(() => fetchCareer(player, after), after);
  return (
    <RecordsPage title={career?.name ?? t("board.name")}>
      <Problem text={problem} />
      {career && (
        <>
          <small class="seed">{t("player.key", { key: career.key })}</small>
          <Bests career={career} scenarios={scenarios} />
          <BlindAttempts career={career} scenarios={scenarios} />
          <Strikes career={career} scenarios={scenarios} />
        </>
      )}
    </RecordsPage>
  );
}
