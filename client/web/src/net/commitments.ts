/**
 * The server shows the hash of a seed that it draws, and the seed itself at the end. The first hash
 * seen for each match is kept, since a daily's seed comes only on another day.
 */

import { decode } from "@msgpack/msgpack";
import { blake2b } from "@noble/hashes/blake2";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils";
import type { Over, RunBody } from "./messages";

const ITEM = "skep.commitments";
const MAX_KEPT = 500;

export type SeedProof = "sealed" | "proven" | "swapped";

const kept = (): string[] => localStorage.getItem(ITEM)?.split(" ") ?? [];

function commitmentOf(match: string): string | undefined {
  return kept()
    .find((entry) => entry.startsWith(`${match}:`))
    ?.split(":")[1];
}

export function noteCommitment(match: string, commitment: Uint8Array | undefined): void {
  if (!commitment || commitmentOf(match)) return;
  const entries = [...kept(), `${match}:${bytesToHex(commitment)}`];
  localStorage.setItem(ITEM, entries.slice(-MAX_KEPT).join(" "));
}

/** Undefined for a seed that the server did not draw. */
export function proveSeed(match: string, { body }: Over): SeedProof | undefined {
  const commitment = commitmentOf(match);
  if (!commitment || !body) return commitment ? "sealed" : undefined;
  const { seed } = decode(body) as RunBody;
  const shown = bytesToHex(blake2b(utf8ToBytes(`skep-seed-1${seed}`), { dkLen: 32 }));
  return shown === commitment ? "proven" : "swapped";
}
