/** How the match went, turn by turn. */

import { useState } from "preact/hooks";
import { colorOf, nameOf } from "../../game/catalogue";
import type { Sample } from "../../game/chronicle";
import type { Colony } from "../../game/colony";
import { lineOf } from "../../game/log";
import { t } from "../../text/text";
import { usePlay } from "../hud/context";
import { Switcher } from "../widgets";

const [WIDTH, HEIGHT] = [420, 200];
const [LEFT, RIGHT, TOP, BOTTOM] = [40, WIDTH - 12, 12, HEIGHT - 22];
const CHARTS = ["colony", "stores", "score"] as const;
const COUNTS = { workers: "#d98e04", fighters: "#1f74c4", buildings: "#6b4a2b", foes: "#b5368c" };
/** Lines differ by these as well, so that none is told by its colour alone. */
const DASHES = ["", "7 4", "1 5", "10 4 1 4", "3 5", "14 5"];

interface Series {
  id: string;
  name: string;
  color: string;
  of(sample: Sample): number;
}

function seriesOf(chart: (typeof CHARTS)[number], { catalogue, seat }: Colony): Series[] {
  if (chart === "score")
    return [{ id: "score", name: t("hud.score"), color: COUNTS.workers, of: ({ score }) => score }];
  if (chart === "stores")
    return catalogue.resources
      .filter(({ slot }) => seat.cap[slot])
      .map(({ resource, slot }) => ({
        id: resource.id,
        name: nameOf(resource),
        color: `color-mix(in srgb, ${colorOf(resource)} 72%, #000)`,
        of: ({ stock }) => stock[slot] ?? 0,
      }));
  return (Object.keys(COUNTS) as (keyof typeof COUNTS)[]).map((id) => ({
    id,
    name: t(`series.${id}`),
    color: COUNTS[id],
    of: (sample) => sample[id],
  }));
}

/** Whole, round numbers that span from `least` to `most` in at most about five steps. */
function ticksOver(least: number, most: number): number[] {
  const rough = Math.max(1, (most - least) / 5);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  const length = Math.max(1, Math.ceil(most / step) - first) + 1;
  return Array.from({ length }, (_, i) => (first + i) * step);
}

function Stroke({ series, place, d }: { series: Series; place: number; d: string }) {
  const style = { stroke: series.color, strokeDasharray: DASHES[place % DASHES.length] };
  return <path class="line" data-series={series.id} style={style} d={d} />;
}

function Plot(props: { label: string; lines: Series[]; at: Sample; onPoint(turn: number): void }) {
  const { label, lines, at, onPoint } = props;
  const { samples, news } = usePlay().chronicle;
  const values = lines.flatMap(({ of }) => samples.map(of));
  const levels = ticksOver(Math.min(0, ...values), Math.max(0, ...values));
  const [low = 0, high = 1] = [levels[0], levels.at(-1)];
  const [first = 0, last = 1] = [samples[0]?.turn, samples.at(-1)?.turn];
  const x = (turn: number): number => LEFT + ((turn - first) / (last - first)) * (RIGHT - LEFT);
  const y = (value: number): number => BOTTOM - ((value - low) / (high - low)) * (BOTTOM - TOP);
  const trace = ({ of }: Series): string =>
    samples.map((sample, i) => `${i ? "L" : "M"}${x(sample.turn)} ${y(of(sample))}`).join("");
  const point = (event: PointerEvent & { currentTarget: SVGElement }): void => {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const share = (((event.clientX - left) / width) * WIDTH - LEFT) / (RIGHT - LEFT);
    onPoint(first + share * (last - first));
  };
  return (
    <svg
      class="chart"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={label}
      onPointerMove={point}
      onPointerDown={point}
    >
      {news
        .filter(({ name }) => name === "wave_landed")
        .map(({ turn }) => (
          <path key={turn} class="landing" d={`M${x(turn)} ${TOP}V${BOTTOM}`} />
        ))}
      {levels.map((value) => (
        <g key={value}>
          <path class={value ? "grid" : "axis"} d={`M${LEFT} ${y(value)}H${RIGHT}`} />
          <text x={LEFT - 6} y={y(value) + 4} text-anchor="end">
            {value}
          </text>
        </g>
      ))}
      {ticksOver(first, last)
        .filter((turn) => turn >= first && turn <= last)
        .map((turn) => (
          <text key={turn} x={x(turn)} y={HEIGHT - 5} text-anchor="middle">
            {turn}
          </text>
        ))}
      <path class="axis" d={`M${x(at.turn)} ${TOP}V${BOTTOM}`} />
      {lines.map((series, place) => (
        <g key={series.id}>
          <Stroke series={series} place={place} d={trace(series)} />
          <circle style={{ stroke: series.color }} cx={x(at.turn)} cy={y(series.of(at))} r={3.5} />
        </g>
      ))}
    </svg>
  );
}

/** Shows nothing for a match of which this browser saw less than two turns. */
export function Charts() {
  const { colony, chronicle } = usePlay();
  const { samples, news } = chronicle;
  const [chosen, setChosen] = useState<(typeof CHARTS)[number]>("colony");
  const [turn, setTurn] = useState(Number.MAX_SAFE_INTEGER);
  if (samples.length < 2) return null;
  const distance = (sample: Sample): number => Math.abs(sample.turn - turn);
  const at = samples.reduce((best, sample) => (distance(sample) <= distance(best) ? sample : best));
  const linesOf = (chart: typeof chosen): Series[] =>
    seriesOf(chart, colony).filter(({ of }) => samples.some(of));
  const lines = linesOf(chosen);
  const headlines = news
    .filter((one) => one.turn === at.turn)
    .map((one) => lineOf(colony, one))
    .filter(({ headline }) => headline);
  return (
    <section class="charts" aria-label={t("chart.title")}>
      <Switcher
        label={t("chart.title")}
        value={chosen}
        choices={CHARTS.filter((id) => linesOf(id).length > 0).map((id) => ({
          id,
          name: t(`chart.${id}`),
        }))}
        onChange={setChosen}
      />
      <Plot label={t(`chart.${chosen}`)} lines={lines} at={at} onPoint={setTurn} />
      <label class="scrubber">
        <b>{t("hud.turn", { turn: at.turn })}</b>
        <input
          type="range"
          max={samples.length - 1}
          value={samples.indexOf(at)}
          aria-valuetext={t("hud.turn", { turn: at.turn })}
          onInput={({ currentTarget }) => setTurn(samples[currentTarget.valueAsNumber]?.turn ?? 0)}
        />
      </label>
      <ul class="legend">
        {lines.map((series, place) => (
          <li key={series.id}>
            <svg class="chart" viewBox="0 0 26 8" aria-hidden="true">
              <Stroke series={series} place={place} d="M2 4H24" />
            </svg>
            {series.name} <b>{series.of(at)}</b>
          </li>
        ))}
      </ul>
      <small class="happened">{headlines.map(({ text }) => text).join(" ")}</small>
    </section>
  );
}
