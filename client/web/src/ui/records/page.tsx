/** What the pages of boards, players and runs have in common. */

import type { ComponentChildren } from "preact";
import { type BoardTerms, fetchScenarios } from "../../net/api";
import type { Scenario } from "../../net/messages";
import { t } from "../../text/text";
import { useLoaded } from "../hooks";
import { kindName } from "../leaderboard";
import { LOBBY_LINK } from "../route";

export function RecordsPage({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <main class="page stack records">
      <header class="spread">
        <h1>
          <bdi>{title}</bdi>
        </h1>
        <a class="button" href={LOBBY_LINK}>
          {t("common.lobby")}
        </a>
      </header>
      {children}
    </main>
  );
}

export function useScenarios(): Scenario[] {
  return useLoaded(fetchScenarios, 0).value ?? [];
}

/** An earlier pack may have had a scenario that this one lacks. */
export function scenarioName(scenarios: Scenario[], id: string): string {
  return scenarios.find((scenario) => scenario.id === id)?.name ?? id;
}

export function rankedKinds({ ranked, fixed_layout }: Scenario): string[] {
  if (!ranked) return [];
  return fixed_layout ? ["set-seed"] : ["set-seed", "blind", "daily"];
}

/** What sets a board apart from the scenario's others. */
export function describeBoard(scenarios: Scenario[], terms: BoardTerms): string {
  const { scenario, kind, seed, day, options, seats } = terms;
  const known = scenarios.find(({ id }) => id === scenario)?.options ?? [];
  const choices = Object.entries(options).map(
    ([option, choice]) =>
      known.find(({ id }) => id === option)?.choices.find(({ id }) => id === choice)?.name ??
      choice,
  );
  const which = kind === "set-seed" ? t("board.seedName", { seed: seed ?? "" }) : day;
  const parts = [kindName(kind), which, ...choices, t("board.seats", { count: seats })];
  return parts.filter(Boolean).join(" · ");
}
