/** Names the work that a colony has in hand. */

import type { Task } from "../generated/schema";
import { t } from "../text/text";
import { type Entry, nameOf } from "./catalogue";
import type { Colony } from "./colony";

export function subjectOfTask({ catalogue, view }: Colony, task: Task): Entry {
  if (task.topic) return catalogue.at("topics", task.topic);
  return catalogue.at("pieces", task.kind || (view.get("piece", task.piece)?.kind ?? 0));
}

export function describeTask(colony: Colony, task: Task): string {
  return t(`task.${task.type}`, { name: nameOf(subjectOfTask(colony, task)) });
}
