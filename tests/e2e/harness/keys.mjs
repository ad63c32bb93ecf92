/** Hashes, identities and signatures. Each takes parts, text or bytes, and joins them. */
import { createPrivateKey, createPublicKey, randomBytes, sign, verify } from "node:crypto";
import { blake2b } from "@noble/hashes/blake2";

// What comes before the 32 bytes of an Ed25519 key in DER, which is the form that Node reads.
const PRIVATE_PREFIX = Buffer.from("302e020100300506032b657004220420", "hex");
const PUBLIC_PREFIX = Buffer.from("302a300506032b6570032100", "hex");

const joined = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

export const hex = (bytes) => Buffer.from(bytes).toString("hex");

export const hash = (...parts) => Buffer.from(blake2b(joined(...parts), { dkLen: 32 }));

export function isSigned({ key, sig }, ...parts) {
  const der = { key: joined(PUBLIC_PREFIX, key), format: "der", type: "spki" };
  return verify(null, joined(...parts), createPublicKey(der), sig);
}

export class Identity {
  #secret;

  /** `hex(identity.seed)` is what a key file holds. */
  constructor(seed = randomBytes(32)) {
    const der = { key: joined(PRIVATE_PREFIX, seed), format: "der", type: "pkcs8" };
    this.#secret = createPrivateKey(der);
    this.seed = seed;
    this.key = createPublicKey(this.#secret).export({ format: "der", type: "spki" }).subarray(-32);
  }

  sign(...parts) {
    return sign(null, joined(...parts), this.#secret);
  }
}
