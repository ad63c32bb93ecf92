import { type BoardQuery, fetchBoard } from "../net/api";
import { t } from "../text/text";
import { useLoaded } from "./hooks";
import { Icon, Problem } from "./widgets";

const ROWS = 10;

export function RunLink({ run }: { run: string }) {
  return (
    <a
      href={`/api/runs/${encodeURIComponent(run)}`}
      download={`${run.slice(0, 12)}.skeprun`}
      title={t("board.run")}
    >
      <Icon name="download" />
    </a>
  );
}

export function Leaderboard({ query, ownKey }: { query: BoardQuery; ownKey: string }) {
  const { value: entries, problem } = useLoaded(() => fetchBoard(query, ROWS), query);
  return (
    <section class="leaderboard">
      <h3>{t("board.of", { seed: query.seed })}</h3>
      <Problem text={problem} />
      {entries?.length === 0 && <p class="muted">{t("board.empty")}</p>}
      {!!entries?.length && (
        <table>
          <thead>
            <tr>
              <th>{t("board.rank")}</th>
              <th>{t("board.name")}</th>
              <th class="number">{t("board.turns")}</th>
              <th class="number">{t("board.score")}</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {entries.map(({ rank, name, key, turns, score, run }) => (
              <tr key={key} class={key === ownKey ? "own" : ""}>
                <td>{rank}</td>
                <td>
                  <bdi>{name}</bdi>
                </td>
                <td class="number">{turns}</td>
                <td class="number">{score}</td>
                <td class="number">
                  <RunLink run={run} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}
