/**
 * Lays research topics out on a grid. A topic stands to the right of all that it needs, and beside
 * those that it rules out where it can. A line that skips a column has an empty cell to pass through.
 */

import { type Entry, needsOf } from "./catalogue";

const MAX_PASSES = 12;
/** Against a row of slope in a line. */
const RIVAL_WEIGHT = 4;
const CROSSING_WEIGHT = 3;

export interface Cell {
  column: number;
  row: number;
}

export interface Graph {
  columns: number;
  rows: number;
  nodes: (Cell & { topic: Entry })[];
  /** Each has a cell in every column from the topic that is needed to the one that needs it. */
  needs: { from: Entry; to: Entry; cells: Cell[] }[];
  rivals: { one: Entry; other: Entry; cells: [Cell, Cell] }[];
}

/** Those of `topics` that rule this one out, whichever of the two says so. */
export function rivalsOf(topic: Entry, topics: Entry[]): Entry[] {
  return topics.filter(
    ({ id, excludes }) => excludes?.includes(topic.id) || topic.excludes?.includes(id),
  );
}

export function parentsOf(topic: Entry, topics: Entry[]): Entry[] {
  return topics.filter(({ id }) => needsOf(topic).includes(id));
}

function childrenOf(topic: Entry, topics: Entry[]): Entry[] {
  return topics.filter((other) => needsOf(other).includes(topic.id));
}

/** The groups that no line joins. Within each, a topic is followed by its neighbours. */
function familiesOf(topics: Entry[]): Entry[][] {
  const seen = new Set<Entry>();
  const gather = (topic: Entry): Entry[] => {
    if (seen.has(topic)) return [];
    seen.add(topic);
    const kin = [childrenOf, rivalsOf, parentsOf].flatMap((of) => of(topic, topics));
    return [topic, ...kin.flatMap(gather)];
  };
  return topics.map(gather).filter((family) => family.length > 0);
}

function columnsOf(family: Entry[]): Map<Entry, number> {
  const columns = new Map<Entry, number>();
  const columnOf = (topic: Entry): number => {
    if (!columns.has(topic)) {
      // It is set first, so that even a circle of needs comes to an end.
      columns.set(topic, 0);
      columns.set(topic, Math.max(-1, ...parentsOf(topic, family).map(columnOf)) + 1);
    }
    return columns.get(topic) ?? 0;
  };
  family.forEach(columnOf);
  // What nothing needs is free to move right, to stand by its rival.
  for (const leaf of family.filter((topic) => childrenOf(topic, family).length === 0))
    columns.set(leaf, Math.max(...[leaf, ...rivalsOf(leaf, family)].map(columnOf)));
  return columns;
}

function cellsOf({ nodes, needs }: Pick<Graph, "nodes" | "needs">): Cell[] {
  return [...new Set([...nodes, ...needs.flatMap(({ cells }) => cells)])];
}

interface Link {
  from: Cell;
  to: Cell;
  weight: number;
}

/** How steep and tangled the lines at some cells are. */
function strainAt(cells: Cell[], links: Link[]): number {
  const cross = (a: Link, b: Link): boolean =>
    a.from.column === b.from.column &&
    a.to.column === b.to.column &&
    (a.from.row - b.from.row) * (a.to.row - b.to.row) < 0;
  let strain = 0;
  for (const link of links.filter(({ from, to }) => cells.includes(from) || cells.includes(to))) {
    strain += link.weight * (link.from.row - link.to.row) ** 2;
    strain += CROSSING_WEIGHT * links.filter((other) => cross(link, other)).length;
  }
  return strain;
}

/** Swaps each cell with a row nearby, taken or empty, for as long as that eases the lines. */
function untangle(graph: Graph): void {
  const cells = cellsOf(graph);
  const links: Link[] = [
    ...graph.needs.flatMap(({ cells: path }) =>
      path.slice(1).map((to, i) => ({ from: path[i] ?? to, to, weight: 1 })),
    ),
    ...graph.rivals.map(({ cells: [from, to] }) => ({ from, to, weight: RIVAL_WEIGHT })),
  ];
  const eases = (cell: Cell, row: number): boolean => {
    if (row < 0 || row >= graph.rows) return false;
    const other = cells.find((one) => one.column === cell.column && one.row === row) ?? {
      ...cell,
      row,
    };
    const before = strainAt([cell, other], links);
    [cell.row, other.row] = [other.row, cell.row];
    if (strainAt([cell, other], links) < before) return true;
    [cell.row, other.row] = [other.row, cell.row];
    return false;
  };
  for (let pass = 0, moved = true; moved && pass < MAX_PASSES; pass++) {
    moved = false;
    for (const cell of cells) {
      for (const step of [-3, -2, -1, 1, 2, 3]) moved = eases(cell, cell.row + step) || moved;
    }
  }
}

function layFamily(family: Entry[]): Graph {
  const columns = columnsOf(family);
  const heights: number[] = [];
  const take = (column: number): Cell => {
    const row = heights[column] ?? 0;
    heights[column] = row + 1;
    return { column, row };
  };
  const nodes: Graph["nodes"] = [];
  const passages: { from: Entry; to: Entry; between: Cell[] }[] = [];
  for (const topic of family) {
    const column = columns.get(topic) ?? 0;
    nodes.push({ topic, ...take(column) });
    for (const from of parentsOf(topic, family)) {
      const first = (columns.get(from) ?? 0) + 1;
      const between = Array.from({ length: column - first }, (_, i) => take(first + i));
      passages.push({ from, to: topic, between });
    }
  }
  const nodeOf = (topic: Entry): Cell[] => nodes.filter((node) => node.topic === topic);
  const graph: Graph = {
    columns: heights.length,
    rows: Math.max(...heights.filter(Boolean)),
    nodes,
    needs: passages.map(({ from, to, between }) => ({
      from,
      to,
      cells: [...nodeOf(from), ...between, ...nodeOf(to)],
    })),
    rivals: nodes.flatMap((one, place) =>
      nodes
        .slice(place + 1)
        .filter(({ topic }) => rivalsOf(one.topic, [topic]).length > 0)
        .map((other): Graph["rivals"][number] => ({
          one: one.topic,
          other: other.topic,
          cells: [one, other],
        })),
    ),
  };
  untangle(graph);
  return graph;
}

/** It is `width` columns wide, or as wide as the longest line of needs if that is more. */
export function layOut(topics: Entry[], width: number): Graph {
  const families = familiesOf(topics)
    .map(layFamily)
    .sort((a, b) => b.columns * b.rows - a.columns * a.rows);
  const room = Math.max(width, ...families.map(({ columns }) => columns));
  const placed: (Cell & Graph)[] = [];
  const fits = ({ columns, rows }: Graph, { column, row }: Cell): boolean =>
    column + columns <= room &&
    placed.every(
      (other) =>
        column >= other.column + other.columns ||
        other.column >= column + columns ||
        row >= other.row + other.rows ||
        other.row >= row + rows,
    );
  for (const family of families) {
    let corner: Cell = { column: 0, row: 0 };
    for (let place = 1; !fits(family, corner); place++)
      corner = { column: place % room, row: Math.floor(place / room) };
    placed.push({ ...family, ...corner });
    for (const cell of cellsOf(family)) {
      cell.column += corner.column;
      cell.row += corner.row;
    }
  }
  return {
    columns: Math.max(1, ...placed.map(({ column, columns }) => column + columns)),
    rows: Math.max(1, ...placed.map(({ row, rows }) => row + rows)),
    nodes: families.flatMap(({ nodes }) =>
      nodes.sort((a, b) => a.column - b.column || a.row - b.row),
    ),
    needs: families.flatMap(({ needs }) => needs),
    rivals: families.flatMap(({ rivals }) => rivals),
  };
}
