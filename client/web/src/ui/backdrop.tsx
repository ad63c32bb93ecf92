/** The evening sea behind every page that is not a match, and the game's name in its own letters. */

import { t } from "../text/text";

const LETTERS = [
  "M72 32C54 10 18 18 21 43c3 22 50 15 52 42 2 26-40 33-56 11",
  "M104 18v88M143 57l-38 27M120 75l26 31",
  "M171 82h49c2-34-50-36-51-1 0 28 33 32 47 18",
  "M250 57v72M250 81c0-34 49-34 49 0s-49 34-49 0",
].join("");

const CLOUD = "M0 40a22 22 0 0 1 26-21 30 30 0 0 1 56-4 25 25 0 0 1 40 25z";
const CLOUDS = [
  [90, 130, 1.9],
  [640, 70, 1.2],
  [1330, 150, 2.3],
  [420, 360, 1],
  [1120, 400, 0.9],
];

/** Far islands, each as its lit face and its shaded one. */
const ISLES = [
  ["M-40 600l150-86 60 22 90-70 150 134z", "M260 466l150 134H300z"],
  ["M330 600l110-44 50 14 110 30z", "M440 556l50 14 110 30H470z"],
  ["M1210 600l130-70 50 16 110-96 170 150z", "M1500 450l170 150h-140z"],
];

function glints(): string {
  const rows = Array.from({ length: 54 }, (_, i) => {
    const depth = ((i * 37) % 54) / 54;
    return `M${(i * 613) % 1600} ${612 + 380 * depth ** 1.6}h${16 + 70 * depth}`;
  });
  return rows.join("");
}

export function Backdrop() {
  return (
    <svg
      class="backdrop"
      viewBox="0 0 1600 1000"
      preserveAspectRatio="xMidYMid slice"
      aria-hidden="true"
    >
      <linearGradient id="sea" x2="0" y2="1">
        <stop stop-color="#9fdccb" />
        <stop offset="0.3" stop-color="#4fb9b8" />
        <stop offset="1" stop-color="#1f7f96" />
      </linearGradient>
      {[430, 320, 220].map((radius) => (
        <circle key={radius} class="sun" cx="1080" cy="470" r={radius} />
      ))}
      {CLOUDS.map(([x, y, scale]) => (
        <path key={x} class="cloud" d={CLOUD} transform={`translate(${x} ${y}) scale(${scale})`} />
      ))}
      {ISLES.map(([lit, shaded]) => (
        <g key={lit}>
          <path class="isle" d={lit} />
          <path class="isle shaded" d={shaded} />
        </g>
      ))}
      <path fill="url(#sea)" d="M0 599h1600v401H0z" />
      <path class="glints" d={glints()} />
    </svg>
  );
}

export function Wordmark() {
  return (
    <h1 class="wordmark">
      <svg viewBox="0 0 320 152" role="img" aria-label={t("app.name")}>
        <path class="shade" d={LETTERS} transform="translate(0 6)" />
        <path class="shade" d={LETTERS} />
        <path class="honey" d={LETTERS} />
        <path class="shine" d={LETTERS} transform="translate(-2 -3)" />
      </svg>
    </h1>
  );
}
