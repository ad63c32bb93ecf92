/**
 * The interface's sentences, numbers and dates, in the player's language. That can change at any
 * time, so call these while rendering and keep no result. The pack's own text is in its Catalogue.
 */

import { settings } from "../game/settings";
import { CATALOGUES } from "../generated/catalogues";
import type { Language } from "./languages";

export type TextKey = keyof typeof CATALOGUES.en;

type Plural = Partial<Record<Intl.LDMLPluralRule, string>> & { other: string };
type Texts = Partial<Record<string, string | Plural>>;

/** Each of Intl's formats is slow to make, so it is made once for a language. */
function perLanguage<Format>(make: (language: Language) => Format): () => Format {
  const made: Partial<Record<Language, Format>> = {};
  return () => {
    const language = settings.get("language");
    made[language] ??= make(language);
    return made[language];
  };
}

/** The browser's own variant of the language if it has one, so that en-GB gets its dates. */
function localeOf(language: Language): string {
  return navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;
}

const numberFormat = (options: object): (() => Intl.NumberFormat) =>
  perLanguage((language) => new Intl.NumberFormat(localeOf(language), options));
const dateFormat = (options: Intl.DateTimeFormatOptions): (() => Intl.DateTimeFormat) =>
  perLanguage((language) => new Intl.DateTimeFormat(localeOf(language), options));

const texts = perLanguage((language): Texts => ({ ...CATALOGUES.en, ...CATALOGUES[language] }));
const plurals = perLanguage((language) => new Intl.PluralRules(language));
const lists = perLanguage((language) => new Intl.ListFormat(language));
const numbers = numberFormat({ useGrouping: "min2" });
const compacts = numberFormat({ useGrouping: "min2", notation: "compact" });
const percents = numberFormat({ style: "percent" });
const dates = dateFormat({ dateStyle: "medium" });
const moments = dateFormat({ dateStyle: "medium", timeStyle: "short" });

/** For a key that is made from a word of the server's, which may be newer than this client. */
export function isTextKey(key: string): key is TextKey {
  return key in CATALOGUES.en;
}

/** Fills each `{name}`. Of a text with plural forms, it takes the one that fits `count`. */
export function t(key: TextKey, values: Record<string, string | number> = {}): string {
  const text = texts()[key] ?? key;
  const form =
    typeof text === "string" ? text : (text[plurals().select(Number(values.count))] ?? text.other);
  return form.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name] ?? "";
    return typeof value === "number" ? numeral(value) : value;
  });
}

/** As 1234, 12,345 or 0.5. */
export function numeral(amount: number): string {
  return numbers().format(amount);
}

/** As 1.2K, where the language has such a form. */
export function compact(amount: number): string {
  return compacts().format(amount);
}

/** 85 gives 85%. */
export function percent(amount: number): string {
  return percents().format(amount / 100);
}

export function signed(amount: number): string {
  return `${amount < 0 ? "−" : "+"}${numeral(Math.abs(amount))}`;
}

/** As "Ada, Bo, and Cy". */
export function listOf(names: string[]): string {
  return lists().format(names);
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
  const point = decimals ? numeral(0.5).charAt(1) : "";
  return `${minutes}:${two(seconds)}${point}${fraction.slice(0, decimals)}`;
}

export function dateOf(ms: number): string {
  return dates().format(ms);
}

/** The date with the time of day. */
export function momentOf(ms: number): string {
  return moments().format(ms);
}
