/** How a board's record has fallen, as a chart of steps that lasts until now. */

import { type BoardQuery, type Entry, fetchHistory } from "../../net/api";
import { dateOf, stopwatch, t } from "../../text/text";
import { useLoaded } from "../hooks";
import { linkTo } from "../route";

const [WIDTH, HEIGHT] = [340, 190];
const [LEFT, RIGHT, TOP, BOTTOM] = [52, WIDTH - 10, 14, HEIGHT - 28];
const LISTED = 8;

interface Measure {
  of(entry: Entry): number;
  text(value: number): string;
}

/** While the turns stay the same, it is the score that tells one set-seed record from the next. */
function measureOf(kind: string, records: Entry[]): Measure {
  if (kind === "blind")
    return { of: ({ time_ms }) => time_ms ?? 0, text: (ms) => stopwatch(ms, 1) };
  if (kind === "set-seed" && (records.length === 1 || records[0]?.turns !== records.at(-1)?.turns))
    return { of: ({ turns }) => turns, text: (count) => t("history.turns", { count }) };
  return { of: ({ score }) => score, text: String };
}

export function describeFeat(kind: string, { turns, score, time_ms }: Entry): string {
  const feat = t("history.feat", { count: turns, score });
  return kind === "blind" ? stopwatch(time_ms ?? 0) : feat;
}

/** A record that was signed late is older than the next, whenever it came. */
function inTimeOrder(records: Entry[]): Entry[] {
  return records.map((entry, index) => ({
    ...entry,
    received: Math.min(...records.slice(index).map(({ received }) => received)),
  }));
}

function Chart({ kind, records }: { kind: string; records: Entry[] }) {
  const measure = measureOf(kind, records);
  const values = records.map(measure.of);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const first = records[0]?.received ?? 0;
  const now = Math.max(Date.now(), (records.at(-1)?.received ?? 0) + 1);
  const x = (ms: number): number => LEFT + 8 + ((ms - first) / (now - first)) * (RIGHT - LEFT - 8);
  const y = (value: number): number =>
    most === least
      ? (TOP + BOTTOM) / 2
      : BOTTOM - 8 - ((value - least) / (most - least)) * (BOTTOM - TOP - 8);
  const steps = records.map((entry, index) =>
    index
      ? `H${x(entry.received)}V${y(measure.of(entry))}`
      : `M${x(first)} ${y(measure.of(entry))}`,
  );
  return (
    <svg
      class="chart"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={t("history.title")}
    >
      {[...new Set([least, most])].map((value) => (
        <g key={value}>
          <path class="grid" d={`M${LEFT} ${y(value)}H${RIGHT}`} />
          <text x={LEFT - 4} y={y(value) + 4} text-anchor="end">
            {measure.text(value)}
          </text>
        </g>
      ))}
      <path class="axis" d={`M${LEFT} ${BOTTOM}H${RIGHT}`} />
      <text x={LEFT} y={HEIGHT - 10}>
        {dateOf(first)}
      </text>
      <text x={RIGHT} y={HEIGHT - 10} text-anchor="end">
        {t("history.now")}
      </text>
      <path class="line" d={`${steps.join("")}H${RIGHT}`} />
      {records.map((entry) => (
        <circle key={entry.run} cx={x(entry.received)} cy={y(measure.of(entry))} r={4}>
          <title>{`${entry.name}: ${describeFeat(kind, entry)}, ${dateOf(entry.received)}`}</title>
        </circle>
      ))}
    </svg>
  );
}

export function History({ query }: { query: BoardQuery }) {
  const { value: records = [] } = useLoaded(() => fetchHistory(query), query);
  if (records.length === 0) return null;
  return (
    <section class="panel stack history">
      <h2>{t("history.title")}</h2>
      <Chart kind={query.kind} records={inTimeOrder(records)} />
      <table>
        <tbody>
          {records
            .slice(-LISTED)
            .reverse()
            .map((entry) => (
              <tr key={entry.run}>
                <td class="who">
                  <bdi>{entry.name}</bdi>
                  <small>{dateOf(entry.received)}</small>
                </td>
                <td class="number">
                  <a href={linkTo({ run: entry.run })}>{describeFeat(query.kind, entry)}</a>
                </td>
              </tr>
            ))}
        </tbody>
      </table>
    </section>
  );
}
