/** A TLS proxy on loopback, and certificates for it that are made by `openssl`. */
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { createServer } from "node:tls";
import { scratchFolder } from "./programs.mjs";

const NEW_KEY = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";
const OWN_NAMES = "DNS:localhost,IP:127.0.0.1";

/** Gives {key, cert, path, keyPath}. With no `issuer` it signs itself. -1 `days` have expired. */
export function certify({ issuer, names = OWN_NAMES, days = 2, isAuthority = false } = {}) {
  const cwd = scratchFolder();
  const openssl = (line) => execFileSync("openssl", line.split(" "), { cwd, stdio: "pipe" });
  const extension = isAuthority ? "basicConstraints=critical,CA:true" : `subjectAltName=${names}`;
  writeFileSync(join(cwd, "extensions"), extension);
  if (issuer) writeFileSync(join(cwd, "issuer"), issuer.cert + issuer.key);
  openssl(
    `req -new ${NEW_KEY} -subj /O=${isAuthority ? "Authority" : "Hive"} -keyout key -out csr`,
  );
  const signer = issuer ? "-CA issuer" : "-signkey key";
  openssl(`x509 -req -in csr ${signer} -days ${days} -extfile extensions -out cert`);
  const [key, cert] = ["key", "cert"].map((name) => readFileSync(join(cwd, name), "utf8"));
  return { key, cert, path: join(cwd, "cert"), keyPath: join(cwd, "key") };
}

/** Gives its `port`, and the count of the bytes that it has `passed` to the server. */
export async function startFront(t, server, { key, cert }) {
  const front = { passed: 0 };
  const listener = createServer({ key, cert }, (outer) => {
    const inner = connect(server.port, "127.0.0.1");
    outer.on("data", ({ length }) => {
      front.passed += length;
    });
    outer.on("error", () => inner.destroy()).pipe(inner);
    inner.on("error", () => outer.destroy()).pipe(outer);
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  t.after(() => listener.close());
  return Object.assign(front, { port: listener.address().port });
}
