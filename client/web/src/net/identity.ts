/**
 * The player's key and name, kept in localStorage. Signing is synchronous, because a page on plain
 * http has no crypto.subtle.
 */

import { etc, getPublicKey, sign } from "@noble/ed25519";
import { blake2b } from "@noble/hashes/blake2";
import { sha512 } from "@noble/hashes/sha2";
import { bytesToHex, concatBytes, hexToBytes, randomBytes, utf8ToBytes } from "@noble/hashes/utils";
import { t } from "../text/text";
import type { Over } from "./messages";

etc.sha512Sync = (...parts) => sha512(concatBytes(...parts));

const KEY_ITEM = "skep.key";
const NAME_ITEM = "skep.name";

export class Identity {
  private readonly secret: Uint8Array;
  readonly key: Uint8Array;
  readonly keyHex: string;

  constructor() {
    const stored = localStorage.getItem(KEY_ITEM) ?? bytesToHex(randomBytes(32));
    if (!/^[0-9a-f]{64}$/i.test(stored)) throw new Error(t("error.key", { item: KEY_ITEM }));
    localStorage.setItem(KEY_ITEM, stored);
    this.secret = hexToBytes(stored);
    this.key = getPublicKey(this.secret);
    this.keyHex = bytesToHex(this.key);
  }

  /** The name that the server last accepted, or "" before that. */
  get name(): string {
    return localStorage.getItem(NAME_ITEM) ?? "";
  }

  set name(name: string) {
    localStorage.setItem(NAME_ITEM, name);
  }

  signLogin(nonce: Uint8Array, host: string): Uint8Array {
    return sign(concatBytes(utf8ToBytes("skep-auth-1"), nonce, utf8ToBytes(host)), this.secret);
  }

  /** Throws if the server asks for a signature on anything but the run that it showed. */
  signRun({ digest, body }: Over): Uint8Array {
    if (body && bytesToHex(blake2b(body, { dkLen: 32 })) !== bytesToHex(digest)) {
      throw new Error(t("error.digest"));
    }
    return sign(concatBytes(utf8ToBytes("skep-run-1"), digest), this.secret);
  }
}
