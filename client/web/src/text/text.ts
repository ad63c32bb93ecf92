/** Looks up the interface's sentences. The pack's own names and texts come in the catalogue. */

import { ENGLISH } from "./english";

export type TextKey = keyof typeof ENGLISH;

/** Fills each `{name}`. A text with two forms is singular when `count` is 1. */
export function t(key: TextKey, values: Record<string, string | number> = {}): string {
  const text: string | readonly [string, string] = ENGLISH[key];
  const form = typeof text === "string" ? text : text[values.count === 1 ? 0 : 1];
  return form.replace(/\{(\w+)\}/g, (_, name) => String(values[name] ?? ""));
}

export function signed(amount: number): string {
  return amount < 0 ? `−${-amount}` : `+${amount}`;
}

export function directionName(direction: number): string {
  return t(`direction.${direction}` as TextKey);
}
