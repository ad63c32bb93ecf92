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
const COPIED_ITEM = "skep.key.copied";
const MAX_KEY_FILE_BYTES = 4096;

/** Takes 64 hex digits, however an editor or a shell has spaced and encoded them. */
export function parseSecret(text: string): string {
  const digits = text.replace(/[\s\0]/g, "").toLowerCase();
  if (!/^[0-9a-f]{64}$/.test(digits)) throw new Error(t("key.malformed"));
  return digits;
}

export async function readKeyFile(file: Blob): Promise<string> {
  if (file.size > MAX_KEY_FILE_BYTES) throw new Error(t("key.malformed"));
  const bytes = new Uint8Array(await file.arrayBuffer());
  // UTF-16 is what Windows PowerShell's `>` writes. Its digits are ASCII with NULs between.
  const wide = ["fffe", "feff"].includes(bytesToHex(bytes.subarray(0, 2)));
  return parseSecret(new TextDecoder().decode(bytes.subarray(wide ? 2 : 0)));
}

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

  get secretHex(): string {
    return bytesToHex(this.secret);
  }

  /** Whether the key is known to exist outside this browser too. */
  get copied(): boolean {
    return localStorage.getItem(COPIED_ITEM) === this.keyHex;
  }

  noteCopied(): void {
    localStorage.setItem(COPIED_ITEM, this.keyHex);
  }

  /** Stores another key in this one's place. The page must then be loaded again. */
  replaceWith(secretHex: string): void {
    localStorage.setItem(KEY_ITEM, secretHex);
    localStorage.removeItem(NAME_ITEM);
    new Identity().noteCopied();
  }

  is(key: Uint8Array | undefined): boolean {
    return !!key && bytesToHex(key) === this.keyHex;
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
