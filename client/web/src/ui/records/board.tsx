/** One board, a page at a time, with the way to each of the others. */

import {
  type BoardPage,
  type BoardQuery,
  exportCsv,
  exportJson,
  fetchBoard,
  fetchServer,
} from "../../net/api";
import type { Connection } from "../../net/connection";
import type { Scenario } from "../../net/messages";
import { dateOf, type TextKey, t } from "../../text/text";
import { download } from "../download";
import { useAttempt, useLoaded } from "../hooks";
import { Entries, kindName } from "../leaderboard";
import { seatChoices } from "../lobby/setup";
import { boardQueryOf, boardRoute, linkTo, type Route } from "../route";
import { Check, Field, Problem, Select } from "../widgets";
import { History } from "./history";
import { RecordsPage, rankedKinds, useScenarios } from "./page";

const ROWS = 25;

interface Choosing {
  query: BoardQuery;
  page?: BoardPage;
  change(changes: Partial<BoardQuery>): void;
}

function PackField({ query, change }: Choosing) {
  const { value: server } = useLoaded(fetchServer, 0);
  if (!server || server.packs.length < 2) return null;
  const choices = server.packs.map(({ pack, installed }) => ({
    id: pack,
    name: t(pack === server.pack ? "board.packNow" : "board.packThen", {
      date: dateOf(installed),
      hash: pack.slice(0, 6),
    }),
  }));
  return (
    <Select
      label={t("board.pack")}
      value={query.pack ?? server.pack}
      choices={choices}
      onChange={(pack) => change({ pack })}
    />
  );
}

function ScenarioFields({ scenario, query, page, change }: Choosing & { scenario: Scenario }) {
  return (
    <>
      <Select
        label={t("board.kind")}
        value={query.kind}
        choices={rankedKinds(scenario).map((id) => ({ id, name: kindName(id) }))}
        onChange={(kind) => change({ kind })}
      />
      {query.kind === "set-seed" && (
        <Field label={t("setup.seed")}>
          <input
            value={query.seed ?? ""}
            placeholder={page?.seed ?? scenario.featured_seed}
            onChange={(event) => change({ seed: event.currentTarget.value.trim() })}
          />
        </Field>
      )}
      {query.kind === "daily" && (
        <Field label={t("board.day")}>
          <input
            type="date"
            value={query.day ?? page?.day ?? ""}
            onChange={(event) => change({ day: event.currentTarget.value })}
          />
        </Field>
      )}
      {scenario.options.map(({ id, name, choices, default: usual }) => (
        <Select
          key={id}
          label={name}
          value={query.options?.[id] ?? usual}
          choices={choices}
          onChange={(choice) => change({ options: { ...query.options, [id]: choice } })}
        />
      ))}
      {scenario.max_seats > 1 && (
        <Select
          label={t("setup.seats")}
          value={query.seats ?? scenario.min_seats}
          choices={seatChoices(scenario)}
          onChange={(seats) => change({ seats: Number(seats) })}
        />
      )}
    </>
  );
}

function Chooser({ query, page }: Omit<Choosing, "change">) {
  const scenarios = useScenarios().filter(({ ranked }) => ranked);
  const scenario = scenarios.find(({ id }) => id === query.scenario);
  const go = (next: BoardQuery): void => location.replace(linkTo(boardRoute(next)));
  const choosing: Choosing = { query, page, change: (changes) => go({ ...query, ...changes }) };
  const choose = (id: string): void => {
    const next = scenarios.find((one) => one.id === id);
    const kind = next && rankedKinds(next).includes(query.kind) ? query.kind : "set-seed";
    go({ scenario: id, kind, pack: query.pack, day: query.day });
  };
  return (
    <section class="panel stack">
      <div class="fields">
        <Select
          label={t("board.scenario")}
          value={query.scenario}
          choices={scenarios}
          onChange={choose}
        />
        {scenario && <ScenarioFields scenario={scenario} {...choosing} />}
        <PackField {...choosing} />
      </div>
      {page && <p class="muted">{t(`proves.${page.kind}` as TextKey)}</p>}
      {page?.day && page.seed && (
        <p class="muted seed">{t("board.revealed", { seed: page.seed })}</p>
      )}
    </section>
  );
}

function Pager({ route, page, ownKey }: { route: Route; page: BoardPage; ownKey: string }) {
  const link = (label: TextKey, place: Route | false) =>
    place ? (
      <a class="button" href={linkTo({ ...route, after: "", around: "", ...place })}>
        {t(label)}
      </a>
    ) : (
      <button type="button" disabled>
        {t(label)}
      </button>
    );
  return (
    <nav class="buttons" aria-label={t("board.pages")}>
      {link("board.top", !!page.previous && {})}
      {link("board.previous", !!page.previous && { after: page.previous })}
      {link("board.next", !!page.next && { after: page.next })}
      {link("board.around", page.total > 0 && { around: ownKey })}
    </nav>
  );
}

function Exports({ query, reviewed }: { query: BoardQuery; reviewed: boolean }) {
  const attempt = useAttempt();
  const button = (format: string, make: typeof exportCsv) => {
    const save = async (): Promise<void> =>
      download(`${query.scenario}-${query.kind}.${format}`, await make(query, reviewed));
    return (
      <button type="button" disabled={attempt.busy} onClick={() => attempt.run(save)}>
        {t("board.export", { format: format.toUpperCase() })}
      </button>
    );
  };
  return (
    <div class="buttons">
      {button("csv", exportCsv)}
      {button("json", exportJson)}
      <Problem text={attempt.problem} />
    </div>
  );
}

export function BoardScreen({ connection, route }: { connection: Connection; route: Route }) {
  const query = boardQueryOf(route);
  const { after, around } = route;
  const reviewed = !!route.reviewed;
  const ownKey = connection.identity.keyHex;
  const { value: page, problem } = useLoaded(
    () => fetchBoard(query, { limit: ROWS, after, around, reviewed }),
    route,
  );
  const isMissing = around && page && !page.entries.some(({ key }) => key === around);
  return (
    <RecordsPage title={t("board.title")}>
      <Chooser query={query} page={page} />
      <Problem text={problem} />
      {page && (
        <div class="columns">
          <section class="panel stack leaderboard">
            <header class="spread">
              <h2>{t("board.total", { count: page.total })}</h2>
              <Check
                label={t("board.reviewed")}
                checked={reviewed}
                onChange={(on) =>
                  location.replace(linkTo({ ...route, after: "", reviewed: on ? "1" : "" }))
                }
              />
            </header>
            {isMissing && <p role="status">{t("board.missing")}</p>}
            <Entries
              entries={page.entries}
              kind={page.kind}
              sealed={page.sealed}
              ownKey={ownKey}
              dated
            />
            <div class="spread">
              <Pager route={route} page={page} ownKey={ownKey} />
              <Exports query={page} reviewed={reviewed} />
            </div>
          </section>
          <History key={page.kind} query={query} />
        </div>
      )}
    </RecordsPage>
  );
}
