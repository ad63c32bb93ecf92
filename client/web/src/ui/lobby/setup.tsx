import { useState } from "preact/hooks";
import type { Connection } from "../../net/connection";
import type { Scenario } from "../../net/messages";
import { t } from "../../text/text";
import { useAttempt } from "../hooks";
import { Leaderboard } from "../leaderboard";
import { matchLink } from "../route";
import { Field, Form, Problem, Select } from "../widgets";

export interface Plan {
  scenario: string;
  kind: string;
  seed?: string;
  seats: number;
  teams?: number[];
  options: Record<string, string>;
}

export async function startMatch(connection: Connection, plan: Plan): Promise<void> {
  await connection.until(() => connection.status !== "dialling");
  location.hash = matchLink((await connection.request("create", plan)).match);
}

const range = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, i) => first + i);

/** The server wants teams numbered from 0, with no gaps. */
function withoutGaps(teams: number[]): number[] {
  const used = [...new Set(teams)].sort((a, b) => a - b);
  return teams.map((team) => used.indexOf(team));
}

interface Fields {
  scenario: Scenario;
  plan: Plan;
  change(changes: Partial<Plan>): void;
}

function SeatFields({ scenario, plan, change }: Fields) {
  const { min_seats, max_seats, contest } = scenario;
  const { seats, teams = [] } = plan;
  if (max_seats === 1) return null;
  return (
    <>
      <Select
        label={t("setup.seats")}
        value={seats}
        choices={range(min_seats, max_seats).map((id) => ({ id, name: String(id) }))}
        onChange={(count) =>
          change({ seats: Number(count), teams: contest ? range(0, Number(count) - 1) : undefined })
        }
      />
      {teams.map((team, seat) => (
        <Select
          key={seat}
          label={t("setup.team", { seat: seat + 1 })}
          value={team}
          choices={range(0, seats - 1).map((id) => ({
            id,
            name: t("seat.team", { team: id + 1 }),
          }))}
          onChange={(id) =>
            change({ teams: teams.map((old, i) => (i === seat ? Number(id) : old)) })
          }
        />
      ))}
    </>
  );
}

function SeedFields({ scenario, plan, change }: Fields) {
  const ranked = plan.kind === "set-seed";
  return (
    <>
      {scenario.ranked && (
        <Select
          label={t("setup.kind")}
          value={plan.kind}
          choices={(["set-seed", "casual"] as const).map((id) => ({ id, name: t(`setup.${id}`) }))}
          onChange={(kind) =>
            change({ kind, seed: kind === "casual" ? "" : scenario.featured_seed })
          }
        />
      )}
      <Field label={t("setup.seed")}>
        <input
          required={ranked}
          value={plan.seed}
          placeholder={ranked ? "" : t("setup.random")}
          onInput={(event) => change({ seed: event.currentTarget.value })}
        />
      </Field>
      {ranked && plan.seed !== scenario.featured_seed && (
        <button type="button" onClick={() => change({ seed: scenario.featured_seed })}>
          {t("setup.featured")}
        </button>
      )}
    </>
  );
}

function defaultPlan({ id, ranked, contest, featured_seed, min_seats, options }: Scenario): Plan {
  return {
    scenario: id,
    kind: ranked ? "set-seed" : "casual",
    seed: ranked ? featured_seed : "",
    seats: min_seats,
    teams: contest ? range(0, min_seats - 1) : undefined,
    options: Object.fromEntries(options.map((option) => [option.id, option.default])),
  };
}

export function Setup({ connection, scenario }: { connection: Connection; scenario: Scenario }) {
  const [plan, setPlan] = useState(() => defaultPlan(scenario));
  const attempt = useAttempt();
  const fields: Fields = { scenario, plan, change: (changes) => setPlan({ ...plan, ...changes }) };
  const seed = plan.seed?.trim() || undefined;
  const start = (): Promise<void> =>
    startMatch(connection, { ...plan, seed, teams: plan.teams && withoutGaps(plan.teams) });
  return (
    <section class="panel stack setup">
      <h2>{scenario.name}</h2>
      <p>{scenario.about}</p>
      <Form class="stack" onSubmit={() => attempt.run(start)}>
        <div class="fields">
          {scenario.options.map(({ id, name, choices }) => (
            <Select
              key={id}
              label={name}
              value={plan.options[id] ?? ""}
              choices={choices}
              onChange={(choice) => fields.change({ options: { ...plan.options, [id]: choice } })}
            />
          ))}
          <SeatFields {...fields} />
          <SeedFields {...fields} />
        </div>
        <Problem text={attempt.problem} />
        <button type="submit" class="primary" disabled={attempt.busy}>
          {t("setup.start")}
        </button>
      </Form>
      {plan.kind === "set-seed" && seed && (
        <Leaderboard query={{ ...plan, seed }} ownKey={connection.identity.keyHex} />
      )}
    </section>
  );
}
