/** An attempt's splits, laid beside those of another run and the best segments. */

import type { Segment } from "../net/api";
import type { Split } from "../net/messages";

export interface SplitRow {
  objective: string;
  /** This attempt's, once it has met the objective. */
  own?: Split;
  rival?: Split;
  /** The best from the row before to this one. */
  best?: Segment;
  /** This attempt's segment is as good as any before it. */
  gold: boolean;
}

/** First those that are met, then the rival's in its order, and then the scenario's others. */
export function splitRows(
  objectives: string[],
  own: Split[],
  rival: Split[],
  segments: Segment[],
): SplitRow[] {
  const order = new Set([...[...own, ...rival].map((split) => split.objective), ...objectives]);
  return [...order].map((objective, place, all) => {
    const previous = all[place - 1] ?? null;
    const best = segments.find((one) => one.objective === objective && one.previous === previous);
    const time = own[place]?.time_ms;
    const taken = time ? time - (own[place - 1]?.time_ms ?? 0) : Infinity;
    return {
      objective,
      own: own[place],
      rival: rival.find((split) => split.objective === objective),
      best,
      gold: !!best?.time_ms && taken <= best.time_ms,
    };
  });
}
