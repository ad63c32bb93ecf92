/**
 * Draws the chore in hand, by the `scene` in its art. The first ingredient is the food and the last
 * its glaze. What is keyed by the stroke is made anew at each, and so plays its animation again.
 */

import type { JSX } from "preact";
import { colorOf } from "../../game/catalogue";
import type { Cooking } from "../../game/home";

interface Moment {
  stroke: number;
  /** How much of the chore is done, from 0 to 1. */
  done: number;
  hasFood: boolean;
}

const PIECES = [0, 1, 2, 3, 4];

function Morsel({ x, y, turn = 0 }: { x: number; y: number; turn?: number }) {
  return (
    <g class="morsel" style={{ transform: `translate(${x}px, ${y}px) rotate(${turn}deg)` }}>
      <rect class="skin" x="-14" y="-17" width="28" height="34" rx="11" />
      <rect class="flesh" x="-9" y="-12" width="18" height="24" rx="7" />
      <rect class="glaze" x="-14" y="-17" width="28" height="34" rx="11" />
      <path class="sear" d="M-9-4l16-7M-9 5l18-8M-7 13l16-7" />
      <path class="shine" d="M-8-5q0-6 6-7" />
    </g>
  );
}

function Skewer({ y, count = PIECES.length }: { y: number; count?: number }) {
  return (
    <>
      <path class="needle" d={`M62 ${y}H258`} />
      {PIECES.map((i) =>
        i < count ? (
          <Morsel key={i} x={100 + i * 30} y={y} turn={i % 2 ? 7 : -7} />
        ) : (
          <Morsel key={i} x={76 + i * 42} y={y + 68} turn={70 + i * 23} />
        ),
      )}
    </>
  );
}

function Steam() {
  return (
    <path
      class="steam"
      d="M125 72q-10-12 0-22t0-22M160 66q-10-12 0-22t0-22M195 72q-10-12 0-22t0-22"
    />
  );
}

function Chop({ stroke, done, hasFood }: Moment) {
  const cut = Math.round(done * (PIECES.length - 1));
  const edge = 200 - cut * 27;
  return (
    <>
      <rect class="wood" x="30" y="104" width="260" height="72" rx="16" />
      <circle class="dark" cx="46" cy="140" r="5" />
      {hasFood && (
        <>
          <path class="sprig" d="M72 130q-22-4-22-26q20 2 22 26q-4-22 8-32q6 18-8 32" />
          <rect class="skin" x="68" y="110" width={edge - 44} height="44" rx="20" />
          {PIECES.slice(0, cut).map((i) => (
            <Morsel key={i} x={258 - i * 31} y={138} turn={18} />
          ))}
        </>
      )}
      <g transform={`translate(${edge} 0)`}>
        <g key={stroke} class={stroke ? "chopping" : ""}>
          <path class="steel" d="M-46 96Q-40 58 26 52L30 88z" />
          <path class="dark" d="M25 52l48-8q8 6 2 15l-48 8z" />
        </g>
      </g>
    </>
  );
}

function Marinate({ stroke }: Moment) {
  return (
    <>
      <path class="china" d="M56 92q4 86 104 88q100-2 104-88z" />
      <ellipse class="china" cx="160" cy="92" rx="104" ry="40" />
      <ellipse class="sauce" cx="160" cy="95" rx="91" ry="31" />
      {PIECES.map((i) => {
        const angle = i * 1.257 + stroke * 0.9;
        const [x, y] = [160 + 58 * Math.cos(angle), 90 + 15 * Math.sin(angle)];
        return <Morsel key={i} x={x} y={y} turn={i * 50 + stroke * 60} />;
      })}
      <g key={stroke} class={stroke ? "stirring" : ""}>
        <path class="wood" d="M152 98q-12-14 6-26l44-58q8-2 8 6l-40 60q2 22-18 18z" />
      </g>
    </>
  );
}

function Thread({ done }: Moment) {
  return (
    <>
      <ellipse class="china" cx="160" cy="150" rx="128" ry="34" />
      <Skewer y={78} count={Math.round(done * PIECES.length)} />
    </>
  );
}

function Pan() {
  return (
    <>
      <path class="dark" d="M262 112l50-12q7 6 2 14l-50 12z" />
      <ellipse class="iron" cx="160" cy="124" rx="112" ry="40" />
      <ellipse class="dark" cx="160" cy="120" rx="98" ry="29" />
    </>
  );
}

function Fry({ stroke }: Moment) {
  return (
    <>
      {PIECES.map((i) => (
        <path key={i} class="flame" d={`M${84 + i * 38} 194q-26-16 0-52q26 36 0 52`} />
      ))}
      <Pan />
      <Steam />
      <g key={stroke} class={stroke ? "flipping" : ""}>
        <Skewer y={114} />
      </g>
    </>
  );
}

function Serve({ done }: Moment) {
  return (
    <>
      <ellipse class="china" cx="160" cy="142" rx="134" ry="40" />
      <path class="sprig" d="M52 142q90-52 216 0q-110 44-216 0" />
      <Skewer y={130} />
      {done === 1 && <Steam />}
      <g class={done === 1 ? "lid lifted" : "lid"}>
        <circle class="steel" cx="160" cy="44" r="10" />
        <path class="steel" d="M46 142q6-92 114-92t114 92q-114 50-228 0" />
        <path class="shine" d="M78 116q12-38 52-48" />
      </g>
    </>
  );
}

const SCENES: Record<string, ((moment: Moment) => JSX.Element) | undefined> = {
  chop: Chop,
  marinate: Marinate,
  skewer: Thread,
  fry: Fry,
  serve: Serve,
};

/** With nothing being cooked, it is a cold pan. */
export function Worktop({ cooking }: { cooking?: Cooking }) {
  const { chores = [], chore, strokes = 0, ingredients = [] } = cooking ?? {};
  const [food, glaze] = [ingredients[0], ingredients.slice(1).at(-1)];
  const done = chore ? strokes / (chore.strokes ?? 1) : 1;
  const progressOf = (scene: string): number => {
    const place = chores.findIndex(({ art }) => art?.scene === scene);
    const now = chore ? chores.indexOf(chore) : chores.length;
    return place === now ? done : Number(place >= 0 && place < now);
  };
  const Scene = cooking ? (SCENES[chore?.art?.scene ?? "serve"] ?? Marinate) : Pan;
  const paints = {
    "--skin": food && colorOf(food),
    "--flesh": food?.art?.accent,
    "--sauce": glaze && colorOf(glaze),
    "--glazed": progressOf("marinate"),
    "--seared": progressOf("fry"),
  };
  return (
    <svg class="cookery" viewBox="0 0 320 200" aria-hidden="true" style={paints}>
      <Scene stroke={strokes} done={done} hasFood={!!food} />
    </svg>
  );
}
