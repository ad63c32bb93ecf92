/** The languages that have a folder under client/text. */

import { CATALOGUES } from "../generated/catalogues";

export type Language = keyof typeof CATALOGUES;

export const LANGUAGES = Object.keys(CATALOGUES) as Language[];

/** The first of the browser's preferred languages that Skep speaks, or else English. */
export function browserLanguage(): Language {
  const wanted = navigator.languages.map((tag) => tag.split("-")[0]);
  return wanted.flatMap((code) => LANGUAGES.filter((known) => known === code))[0] ?? "en";
}

/** As its own speakers call it, so that they find it from any other language. */
export function languageName(language: Language): string {
  return new Intl.DisplayNames(language, { type: "language" }).of(language) ?? language;
}
