/** A database as its operator would look into it. */
import { execFileSync } from "node:child_process";

export const sql = (path, query) =>
  execFileSync("sqlite3", ["-cmd", ".timeout 5000", path, query], { encoding: "utf8" }).trim();
