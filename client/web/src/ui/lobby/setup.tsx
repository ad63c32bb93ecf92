import { useState } from "preact/hooks";
import { noteCommitment } from "../../net/commitments";
import type { Connection } from "../../net/connection";
import type { Admission, Scenario, Timer } from "../../net/messages";
import { type TextKey, t } from "../../text/text";
import { useAttempt } from "../hooks";
import { Leaderboard } from "../leaderboard";
import { Ladder } from "../ratings";
import { rankedKinds } from "../records/page";
import { linkTo } from "../route";
import { describeTimer } from "../together/clock";
import { Check, Field, Form, Icon, Problem, Select } from "../widgets";
import { BackupAdvice } from "./key";

export interface Plan {
  scenario: string;
  kind: string;
  seed?: string;
  seats: number;
  teams?: number[];
  options: Record<string, string>;
  private?: boolean;
  timer?: Timer;
  live?: boolean;
  spectators?: boolean;
  /** Left out, it is rated if it can be. */
  rated?: false;
}

export async function createMatch(connection: Connection, plan: Plan): Promise<Admission> {
  await connection.until(() => connection.status !== "dialling");
  const company = plan.seats > 1 ? { lobby: true } : { timer: undefined, live: undefined };
  const { match, invite, commitment } = await connection.request("create", { ...plan, ...company });
  noteCommitment(match, commitment);
  return { match, invite };
}

export async function startMatch(
  connection: Connection,
  plan: Plan,
  ghost?: string,
): Promise<void> {
  location.hash = linkTo({ ...(await createMatch(connection, plan)), ghost });
}

async function findMatch(connection: Connection, scenario: string, seats: number): Promise<void> {
  await connection.until(() => connection.status !== "dialling");
  location.hash = linkTo({ match: (await connection.request("quick", { scenario, seats })).match });
}

export function seatChoices({ min_seats, max_seats }: Scenario): { id: number; name: string }[] {
  const counts = Array.from({ length: max_seats - min_seats + 1 }, (_, i) => min_seats + i);
  return counts.map((id) => ({ id, name: String(id) }));
}

const isDrawn = (kind: string): boolean => kind === "blind" || kind === "daily";

interface Fields {
  scenario: Scenario;
  plan: Plan;
  change(changes: Partial<Plan>): void;
}

function SeatFields({ scenario, plan, change }: Fields) {
  if (scenario.max_seats === 1) return null;
  return (
    <Select
      label={t("setup.seats")}
      value={plan.seats}
      choices={seatChoices(scenario)}
      onChange={(count) => change({ seats: Number(count) })}
    />
  );
}

const TIMERS: (Timer | undefined)[] = [
  undefined,
  { phase: 30, bank: 60 },
  { phase: 90, bank: 180 },
  { phase: 300, bank: 600 },
  { days: 1 },
  { days: 3 },
  { days: 7 },
];

/** What only matters with several players. */
function CompanyFields({ scenario, plan, change }: Fields) {
  const setTimer = (timer?: Timer): void => change({ timer, live: !!timer?.phase });
  return (
    <>
      <Select
        label={t("setup.timer")}
        value={TIMERS.indexOf(plan.timer)}
        choices={TIMERS.map((timer, id) => ({ id, name: describeTimer(timer) }))}
        onChange={(id) => setTimer(TIMERS[Number(id)])}
      />
      <div class="checks">
        <Check
          label={t("setup.private")}
          checked={!!plan.private}
          onChange={(on) => change({ private: on })}
        />
        {plan.kind !== "daily" && (
          <Check
            label={t("setup.spectators")}
            checked={plan.spectators ?? !scenario.contest}
            onChange={(spectators) => change({ spectators })}
          />
        )}
        {scenario.contest && !plan.seed?.trim() && (
          <Check
            label={t("rating.rated")}
            checked={plan.rated ?? true}
            onChange={(on) => change({ rated: on ? undefined : false })}
          />
        )}
        {!plan.timer?.days && (
          <Check
            label={t("setup.live")}
            checked={!!plan.live}
            onChange={(live) => change({ live })}
          />
        )}
      </div>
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
          choices={[...rankedKinds(scenario), "casual"].map((id) => ({
            id,
            name: t(`setup.${id}` as TextKey),
          }))}
          onChange={(kind) =>
            change({
              kind,
              spectators: undefined,
              seed: kind === "set-seed" ? scenario.featured_seed : "",
            })
          }
        />
      )}
      {!isDrawn(plan.kind) && (
        <Field label={t("setup.seed")}>
          <input
            required={ranked}
            value={plan.seed}
            placeholder={ranked ? "" : t("setup.random")}
            onInput={(event) => change({ seed: event.currentTarget.value })}
          />
        </Field>
      )}
      {ranked && plan.seed !== scenario.featured_seed && (
        <button type="button" onClick={() => change({ seed: scenario.featured_seed })}>
          {t("setup.featured")}
        </button>
      )}
    </>
  );
}

/** Rivals meet on a drawn seed, and others where there is a board. */
export function defaultPlan(scenario: Scenario): Plan {
  const { id, featured_seed, min_seats, options } = scenario;
  const ranked = scenario.ranked && !(scenario.contest && min_seats > 1);
  return {
    scenario: id,
    kind: ranked ? "set-seed" : "casual",
    seed: ranked ? featured_seed : "",
    seats: min_seats,
    private: true,
    options: Object.fromEntries(options.map((option) => [option.id, option.default])),
  };
}

export function Setup({ connection, scenario }: { connection: Connection; scenario: Scenario }) {
  const [plan, setPlan] = useState(() => defaultPlan(scenario));
  const attempt = useAttempt();
  const fields: Fields = { scenario, plan, change: (changes) => setPlan({ ...plan, ...changes }) };
  const seed = plan.seed?.trim() || undefined;
  const start = (): Promise<void> => startMatch(connection, { ...plan, seed });
  const quick = (): Promise<void> => findMatch(connection, scenario.id, Math.max(2, plan.seats));
  return (
    <section class="panel stack setup">
      <Form class="stack" onSubmit={() => attempt.run(start)}>
        <header>
          <div>
            <h2>{scenario.name}</h2>
            <p>{scenario.about}</p>
          </div>
          <button type="submit" class="primary grand" disabled={attempt.busy}>
            <Icon name="play" color="currentcolor" />
            {t("setup.start")}
          </button>
        </header>
        <Problem text={attempt.problem} />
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
          {plan.seats > 1 && <CompanyFields {...fields} />}
        </div>
        {isDrawn(plan.kind) && <p class="muted">{t(`setup.${plan.kind}About` as TextKey)}</p>}
        {plan.kind !== "casual" && <BackupAdvice identity={connection.identity} />}
        {scenario.max_seats > 1 && (
          <button type="button" disabled={attempt.busy} onClick={() => attempt.run(quick)}>
            {t("setup.quick")}
          </button>
        )}
      </Form>
      {scenario.contest && <Ladder connection={connection} scenario={scenario.id} />}
      {(isDrawn(plan.kind) || (plan.kind === "set-seed" && seed)) && (
        <Leaderboard query={{ ...plan, seed }} ownKey={connection.identity.keyHex} />
      )}
    </section>
  );
}
