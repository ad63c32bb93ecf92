/** Packs with dialogue in them, and Miro boards in the shapes that its REST API gives. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packWith } from "./runs.mjs";

const guide = readFileSync(new URL("../../../docs/dialogue.md", import.meta.url), "utf8");
const [script, scenario, crew] = [...guide.matchAll(/```\w+\n(.*?)```/gs)].map(([, text]) => text);

/** The examples of docs/dialogue.md. */
export const FERRY = { "ferry.dialogue": script, "ferry.json": scenario, "crew.json": crew };

/** A folder with the standard pack and those files. */
export function packPlus(files) {
  const folder = packWith("pack.json", () => {});
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

export function card(id, title, { x = 0, y = 0, description, parent } = {}) {
  return {
    id: String(id),
    type: "card",
    data: { title, description },
    style: { cardTheme: "#2d9bf0" },
    geometry: { width: 320, height: 60 },
    position: { x, y, origin: "center", relativeTo: parent ? "parent_top_left" : "canvas_center" },
    parent: parent && { id: String(parent) },
    createdBy: { id: "77", type: "user" },
  };
}

export function connector(from, to, { caption, style } = {}) {
  return {
    id: `9${from}0${to}`,
    type: "connector",
    shape: "curved",
    startItem: { id: String(from), position: { x: "100%", y: "50%" } },
    endItem: to && { id: String(to) },
    captions: caption && [{ content: caption, position: "50%" }],
    style: { startStrokeCap: "none", endStrokeCap: "stealth", ...style },
  };
}

/** The replies that a list comes in. */
export function pagesOf(items, limit) {
  return Array.from({ length: Math.ceil(items.length / limit) }, (_, page) => {
    const data = items.slice(page * limit, (page + 1) * limit);
    const cursor = (page + 1) * limit < items.length ? `c${page}` : undefined;
    return { type: "cursor-list", size: data.length, limit, total: items.length, cursor, data };
  });
}

/** A board with one of everything. */
export const BOARD = {
  items: [
    { id: "1", type: "frame", position: { x: 0, y: 1000 }, geometry: { width: 400, height: 200 } },
    { id: "2", type: "image", data: { title: "Dialog" } },
    card(10, "<p><strong>Dialog</strong>: well</p>"),
    card(11, "<p>Old Moss: It&#39;s deep &amp; <em>cold</em>.</p><p>Mind&nbsp;the {rope}.</p>"),
    card(12, "<p>SetVariable met_moss true</p>", { description: "<p>A remark.</p>" }),
    card(13, "<p>Option: Goodbye.</p>", { y: 10, parent: 1 }),
    card(14, "<p>Option</p>", { y: 100, description: "<p>How deep?</p>" }),
    card(15, "<p>[shouts] Hello -&gt; down!</p>", { y: 200 }),
    card(16, "<p>Trigger Echo</p>"),
    card(17, "Königin: Zwölf Flügel.<br />SetVariable asked += 1"),
    card(20, "<p>OPTION</p>"),
    card(21, "Left", { x: -50, y: 9 }),
    card(22, "<p>Trigger turn-right</p>", { x: 50 }),
    card(23, "<p>The path ends.</p>"),
    card(30, "<p>Dialog</p>", { description: "Loose." }),
    card(40, "<p>Dialog ideas</p>"),
    card(41, "<p>SetVariable broken</p>"),
  ],
  connectors: [
    ...[
      [10, 11],
      [11, 12],
      [11, 13],
      [11, 14],
      [11, 15],
      [14, 17],
      [17, 11],
      [20, 21],
      [21, 23],
      [22, 23],
      [23, 2],
      [23, undefined],
      [40, 41],
    ].map(([from, to]) => connector(from, to)),
    connector(16, 15, { style: { startStrokeCap: "arrow", endStrokeCap: "none" } }),
    connector(20, 22, { caption: "<p>Right</p>" }),
  ],
};
