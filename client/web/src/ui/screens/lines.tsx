/** The lines of the research graph, drawn under its topics in units of the grid's cells. */

import type { Entry } from "../../game/catalogue";
import type { Cell, Graph } from "../../game/graph";
import { t } from "../../text/text";

/** The share of a cell's width on either side of its topic. research.css has the same number. */
const GUTTER = 0.08;

function needPath(cells: Cell[]): string {
  const parts = cells.map(({ column, row }, i) => {
    const y = row + 0.5;
    const before = cells[i - 1];
    if (!before) return `M${column + 0.5} ${y}`;
    const bend = `C${column} ${before.row + 0.5} ${column} ${y} ${column + GUTTER} ${y}`;
    return `H${column - GUTTER}${bend}H${column + 0.5}`;
  });
  return parts.join("");
}

const areNeighbours = ([a, b]: [Cell, Cell]): boolean =>
  a.column === b.column && Math.abs(a.row - b.row) === 1;

/** Rivals that are not neighbours are joined along the gutters, so that no third seems meant. */
function rivalPath(cells: [Cell, Cell]): string {
  const [a, b] = cells;
  const start = `M${a.column + 0.5} ${a.row + 0.5}`;
  if (areNeighbours(cells)) return `${start}V${b.row + 0.5}`;
  const lane = b.row + (b.row > a.row ? 0 : 1);
  return `${start}H${a.column + 1}V${lane}H${b.column + 0.5}V${b.row + 0.5}`;
}

export function Lines(props: { graph: Graph; shown?: Entry; knows(topic: Entry): boolean }) {
  const { graph, shown, knows } = props;
  const touches = (...topics: Entry[]): boolean => topics.some((topic) => topic === shown);
  return (
    <>
      <svg
        viewBox={`0 0 ${graph.columns} ${graph.rows}`}
        preserveAspectRatio="none"
        aria-hidden="true"
      >
        {graph.needs.map(({ from, to, cells }) => (
          <path
            key={`${from.id} ${to.id}`}
            class={`need ${knows(from) ? "met" : ""} ${touches(from, to) ? "shown" : ""}`}
            data-line={`${from.id} ${to.id}`}
            d={needPath(cells)}
          />
        ))}
        {graph.rivals.map(({ one, other, cells }) => (
          <path key={`${one.id} ${other.id}`} class="rivalry" d={rivalPath(cells)} />
        ))}
      </svg>
      {graph.rivals
        .filter(({ cells }) => areNeighbours(cells))
        .map(({ one, other, cells: [a, b] }) => (
          <i
            key={`${one.id} ${other.id}`}
            class="either"
            aria-hidden="true"
            style={{ "--column": a.column + 1, "--row": Math.max(a.row, b.row) + 1 }}
          >
            {t("research.or")}
          </i>
        ))}
    </>
  );
}
