/** A board's entries as a table, and the top of a board beside a match. */

import { type BoardQuery, type Entry, fetchBoard, runUrl } from "../net/api";
import { dateOf, stopwatch, type TextKey, t } from "../text/text";
import { useLoaded } from "./hooks";
import { boardRoute, linkTo } from "./route";
import { Icon, Problem } from "./widgets";

const ROWS = 10;

export const kindName = (kind: string): string => t(`kind.${kind}` as TextKey);

export function RunLink({ run }: { run: string }) {
  return (
    <a href={runUrl(run)} download={`${run.slice(0, 12)}.skeprun`} title={t("board.run")}>
      <Icon name="download" />
    </a>
  );
}

export function VideoLink({ url, label }: { url: string; label?: string }) {
  return (
    <a
      href={url}
      target="_blank"
      rel="noopener noreferrer nofollow ugc"
      title={t("run.videoAt", { url })}
    >
      <Icon name="video" /> {label}
    </a>
  );
}

/** What can be done with an entry's run. */
export function EntryLinks(props: { entry: Entry; kind: string; sealed: boolean }) {
  const { run, video } = props.entry;
  return (
    <span class="uses">
      {video && <VideoLink url={video} />}
      {!props.sealed && (
        <a href={linkTo({ replay: run })} title={t("run.watch")}>
          <Icon name="play" />
        </a>
      )}
      {props.kind === "set-seed" && (
        <a href={linkTo({ race: run })} title={t("run.race")}>
          <Icon name="ghost" />
        </a>
      )}
      {!props.sealed && <RunLink run={run} />}
      <a href={linkTo({ run })} title={t("run.more")}>
        <Icon name="menu" />
      </a>
    </span>
  );
}

export function Entries(props: {
  entries: Entry[];
  kind: string;
  sealed: boolean;
  ownKey: string;
  dated?: boolean;
}) {
  const { entries, kind, sealed, ownKey, dated } = props;
  if (entries.length === 0) return <p class="muted">{t("board.empty")}</p>;
  const timed = kind === "blind";
  return (
    <table class={`entries ${kind}`}>
      <thead>
        <tr>
          <th>{t("board.rank")}</th>
          <th>{t("board.name")}</th>
          {timed && <th class="number">{t("board.time")}</th>}
          <th class="number">{t("board.turns")}</th>
          <th class="number">{t("board.score")}</th>
          {dated && <th class="number wide">{t("board.date")}</th>}
          <td />
        </tr>
      </thead>
      <tbody>
        {entries.map((entry) => (
          <tr key={entry.key} class={entry.key === ownKey ? "own" : ""}>
            <td>{entry.rank}</td>
            <td class="who">
              <a href={linkTo({ player: entry.key })}>
                <bdi>{entry.name}</bdi>
              </a>
              {entry.reviewed && (
                <span class="good" title={t("run.reviewed")}>
                  <Icon name="check" />
                </span>
              )}
              {entry.carried && (
                <span class="muted" title={t("board.carried")}>
                  <Icon name="loop" />
                </span>
              )}
            </td>
            {timed && <td class="number time">{stopwatch(entry.time_ms ?? 0)}</td>}
            <td class="number turns">{entry.turns}</td>
            <td class="number score">{entry.score}</td>
            {dated && <td class="number wide muted">{dateOf(entry.received)}</td>}
            <td class="number">
              <EntryLinks entry={entry} kind={kind} sealed={sealed} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The best, and after them the player, wherever they stand. */
export function Leaderboard({ query, ownKey }: { query: BoardQuery; ownKey: string }) {
  const read = async (): Promise<{ entries: Entry[]; sealed: boolean }> => {
    const top = await fetchBoard(query, { limit: ROWS });
    if (!top.next || top.entries.some(({ key }) => key === ownKey)) return top;
    const { entries } = await fetchBoard(query, { limit: 1, around: ownKey });
    return { ...top, entries: [...top.entries, ...entries.filter(({ key }) => key === ownKey)] };
  };
  const { value, problem } = useLoaded(read, query);
  const { kind, seed } = query;
  return (
    <section class="leaderboard">
      <header class="spread">
        <h3>{t(`board.${kind}` as TextKey, { seed: seed ?? "" })}</h3>
        <a href={linkTo(boardRoute(query))}>{t("board.all")}</a>
      </header>
      <Problem text={problem} />
      {value && (
        <Entries entries={value.entries} sealed={value.sealed} kind={kind} ownKey={ownKey} />
      )}
    </section>
  );
}
