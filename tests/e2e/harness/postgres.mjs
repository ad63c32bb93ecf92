/** PostgreSQL for tests: see tests/postgres.sh. */
import { execFile, execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { sql } from "./sql.mjs";

const script = fileURLToPath(new URL("../../postgres.sh", import.meta.url));

/** The URL of a new empty database on the server that has the one at `url`. */
export function newDatabase(url) {
  const name = `test_${randomBytes(8).toString("hex")}`;
  sql(url, `CREATE DATABASE ${name}`);
  return url.replace(/\w+$/, name);
}

const TICK_US = 10_000;

/** The processor time of the server's first process, those that it has now, and those that have ended. */
function cpuUs(folder) {
  const first = parseInt(readFileSync(join(folder, "data/postmaster.pid"), "utf8"), 10);
  const children = readFileSync(`/proc/${first}/task/${first}/children`, "utf8").match(/\d+/g);
  return [first, ...children]
    .flatMap((pid) =>
      readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 15),
    )
    .reduce((sum, ticks) => sum + ticks * TICK_US, 0);
}

/** A server that the test may stop. It lasts until the process ends, and so outlasts its users. */
export async function startPostgres() {
  // Not a scratch folder, which the user that PostgreSQL runs as could not reach.
  const folder = mkdtempSync(join(tmpdir(), "skep-postgres-"));
  process.on("exit", () => {
    execFileSync(script, ["crash", folder]);
    rmSync(folder, { recursive: true, force: true });
  });
  const order = async (word) => (await promisify(execFile)(script, [word, folder])).stdout.trim();
  const url = await order("start");
  return {
    url,
    cpuUs: () => cpuUs(folder),
    newDatabase: () => newDatabase(url),
    start: () => order("start"),
    stop: () => order("stop"),
    crash: () => order("crash"),
  };
}
