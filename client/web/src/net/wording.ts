/** Puts what the server says, which is English, into the player's language. */

import { settings } from "../game/settings";
import type { ErrorCode, Section } from "../generated/schema";
import { isTextKey, momentOf, t } from "../text/text";
import type { Menu, Notice, Preview, Problem } from "./messages";

export type EntryNamer = (section: Section, id: string) => string;

/** The sentences of these codes leave out the cause, so the server's own is shown too. */
const VAGUE: readonly Problem["code"][] = [
  "malformed",
  "too_large",
  "unsupported",
  "bad_name",
  "bad_kind",
  "bad_run",
  "bad_save",
  "bad_timer",
  "bad_command",
  "bad_host",
  "banned",
  "not_allowed",
] satisfies ErrorCode[];

export function wordRefusal(problem: Problem, nameEntry: EntryNamer = (_, id) => id): string {
  const { code, message, reason, values = {} } = problem;
  const [reasonKey, codeKey] = [`reason.${reason}`, `refusal.${code}`];
  if (isTextKey(reasonKey)) {
    const named = Object.entries(values).map(([name, value]) => [
      name,
      typeof value === "number" ? value : nameEntry(...value),
    ]);
    return t(reasonKey, Object.fromEntries(named));
  }
  if (settings.get("language") === "en" || !isTextKey(codeKey)) return message;
  const sentence = t(codeKey);
  return VAGUE.includes(code) ? t("refused.detail", { sentence, detail: message }) : sentence;
}

/** A menu stays on show while the language changes, so its refusals are worded as they are read. */
export function wordRefusalsIn<Answer extends Partial<Menu & Preview>>(
  answer: Answer,
  nameEntry?: EntryNamer,
): Answer {
  for (const holder of [answer, ...(answer.offers ?? [])]) {
    const sent = holder.refusal;
    if (!sent) continue;
    holder.refusal = {
      ...sent,
      get message(): string {
        return wordRefusal(sent, nameEntry);
      },
    };
  }
  return answer;
}

export function wordNotice({ kind, text, words, left_ms }: Notice): string {
  if (kind === "ban") return wordRefusal({ code: "banned", message: text });
  const key = `deed.${kind}`;
  if (!isTextKey(key)) return text;
  const deed =
    kind === "mute" && left_ms
      ? t("deed.muteUntil", { time: momentOf(Date.now() + left_ms) })
      : t(key);
  return words ? `${deed}: ${words}` : `${deed}.`;
}
