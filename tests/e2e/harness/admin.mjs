/** A server with an admin, who acts through the real `skep admin`. */
import assert from "node:assert/strict";
import { hex, Identity } from "./keys.mjs";
import { run } from "./programs.mjs";
import { flagsFor } from "./runs.mjs";
import { startServer } from "./server.mjs";

/**
 * Takes startServer's options. `attempt` runs `skep admin` with those words. `admin` needs it to
 * succeed, and gives its JSON. `restart` starts the server again with other `args`.
 */
export async function startModerated(t, options = {}) {
  const identity = new Identity();
  const withAdmin = (args = []) => ["--admins", hex(identity.key), ...args];
  const server = await startServer(t, { ...options, args: withAdmin(options.args) });
  const flags = flagsFor(server, identity);
  const attempt = (...words) => run("skep", ["admin", ...flags, ...words]);
  const admin = async (...words) => {
    const { status, stderr, json } = await attempt("--json", ...words);
    assert.equal(status, 0, stderr);
    return json;
  };
  const restart = async (args = options.args) => {
    await server.stop();
    await server.start({ args: withAdmin(args) });
  };
  return { server, identity, attempt, admin, restart };
}
