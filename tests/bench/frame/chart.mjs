/** Draws each row's ratio as a bar from 1, on a logarithmic scale, with a mark at its target. */
import { share } from "./figures.mjs";

const [WIDTH, LEFT, RIGHT, TOP, ROW] = [960, 470, 900, 56, 38];

const STYLE = `text { font: 13px sans-serif; fill: #222 } .note { font-size: 11px; fill: #666 }
.grid { stroke: #ddd } .target { stroke: #222; stroke-width: 2 }
.holds { fill: #e8a317 } .missed { fill: #b3261e }`;

const escaped = (words) =>
  words.replaceAll("`", "").replace(/[<&]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const text = (x, y, words, more = "") => `<text x="${x}" y="${y}" ${more}>${escaped(words)}</text>`;
const upright = (x, top, bottom, kind) => `<path d="M${x} ${top}V${bottom}" class="${kind}"/>`;

function bar(row, y, place) {
  const [from, to] = [place(1), place(row.ratio)].sort((a, b) => a - b);
  const kind = row.holds ? "holds" : "missed";
  return [
    text(12, y + 14, row.work),
    text(12, y + 28, `beside ${row.peer}`, 'class="note"'),
    `<rect x="${from}" y="${y + 9}" width="${to - from}" height="16" class="${kind}"/>`,
    upright(place(row.atMost), y + 5, y + 29, "target"),
    text(WIDTH - 8, y + 22, share(row.ratio), 'text-anchor="end"'),
  ];
}

export function chart(rows) {
  const powers = rows.flatMap((row) => [row.ratio, row.atMost].map(Math.log10));
  const least = Math.floor(Math.min(0, ...powers));
  const most = Math.ceil(Math.max(0, ...powers));
  const place = (ratio) =>
    Math.round(LEFT + ((RIGHT - LEFT) * (Math.log10(ratio) - least)) / (most - least));
  const height = TOP + rows.length * ROW + 8;
  const grid = Array.from({ length: most - least + 1 }, (_, i) => 10 ** (least + i)).map((tick) => [
    upright(place(tick), TOP - 4, height - 8, "grid"),
    text(place(tick), TOP - 10, share(tick), 'class="note" text-anchor="middle"'),
  ]);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}">`,
    "<title>Skep's costs beside those of its peers</title>",
    `<style>${STYLE}</style>`,
    `<rect width="${WIDTH}" height="${height}" fill="#fff"/>`,
    text(12, 22, "Skep's cost as a share of the other's. Left is better, and | is the target."),
    ...grid.flat(),
    ...rows.flatMap((row, i) => bar(row, TOP + i * ROW, place)),
    "</svg>\n",
  ].join("\n");
}
