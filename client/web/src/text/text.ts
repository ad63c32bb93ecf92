/** Looks up the interface's sentences. The pack's own names and texts come in the catalogue. */

import { ENGLISH } from "./english";

export type TextKey = keyof typeof ENGLISH;

/** Fills each `{name}`. A text with two forms is singular when `count` is 1. */
export function t(key: TextKey, values: Record<string, string | number> = {}): string {
  const text: string | { one: string; other: string } = ENGLISH[key];
  const form = typeof text === "string" ? text : text[values.count === 1 ? "one" : "other"];
  return form.replace(/\{(\w+)\}/g, (_, name) => String(values[name] ?? ""));
}

export function signed(amount: number): string {
  return amount < 0 ? `−${-amount}` : `+${amount}`;
}

export function directionName(direction: number): string {
  return t(`direction.${direction}` as TextKey);
}

/** As 1:02:03.456 or 2:03.456, cut to that many decimals. */
export function stopwatch(ms: number, decimals = 3): string {
  const two = (amount: number): string => String(Math.floor(amount) % 60).padStart(2, "0");
  const [seconds, hours] = [ms / 1000, Math.floor(ms / 3_600_000)];
  const minutes = hours ? `${hours}:${two(seconds / 60)}` : Math.floor(seconds / 60);
  const fraction = String(Math.floor(ms) % 1000).padStart(3, "0");
  return `${minutes}:${two(seconds)}${decimals ? "." : ""}${fraction.slice(0, decimals)}`;
}

export function dateOf(ms: number): string {
  return new Date(ms).toLocaleDateString([], { dateStyle: "medium" });
}
