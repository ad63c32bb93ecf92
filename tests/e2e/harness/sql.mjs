/** A database as its operator would look into it. */
import { execFileSync } from "node:child_process";

/** `place` is a SQLite file or a PostgreSQL URL. Gives a line for each row, with | between columns. */
export function sql(place, query) {
  const [program, ...words] = place.startsWith("postgresql://")
    ? ["psql", "--no-psqlrc", "--quiet", "--no-align", "--tuples-only", place, "--command"]
    : ["sqlite3", "-cmd", ".timeout 5000", place];
  return execFileSync(program, [...words, query], { encoding: "utf8" }).trim();
}
