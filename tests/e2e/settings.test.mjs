/** Settings from flags, variables and a file, the log's forms, and what SIGHUP reloads. */
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { hex, Identity, run, scratchFolder, skepd, startServer } from "./harness/index.mjs";

const [A, B] = ["a", "b"].map((digit) => digit.repeat(64));
const CLEAN = `listen = 0.0.0.0:80\ndata = /srv/my bees#2\nlog-format = json\nadmins = ${A},${B}\n`;

function fileOf(text) {
  const path = join(scratchFolder(), "skepd.ini");
  writeFileSync(path, text);
  return path;
}

async function printed(text, args = [], env = {}) {
  const { status, stdout, stderr } = await run(
    "skepd",
    ["--config", fileOf(text), "--print-config", ...args],
    { env },
  );
  assert.equal(status, 0, stderr);
  return stdout;
}

const valuesIn = (text) =>
  text
    .split("\n")
    .filter((line) => /^\w/.test(line))
    .map((line) => line.split("  #")[0]);

test("a flag beats a variable, which beats the file, and each value says where it is from", async () => {
  const text = await printed("keep-days = 1\nquota-mib = 1\nbackup-keep = 1", ["--keep-days=3"], {
    SKEP_KEEP_DAYS: "2",
    SKEP_QUOTA_MIB: "2",
  });
  for (const line of [
    "keep-days = 3  # --keep-days",
    "quota-mib = 2  # SKEP_QUOTA_MIB",
    "backup-keep = 1  # the file's backup-keep",
    "max-per-address = 256  # the default",
    "# pack is not set",
  ])
    assert.ok(text.split("\n").includes(line), line);
  assert.deepEqual(valuesIn(await printed(text)), valuesIn(text));
});

test("a file as people type or save it gives the same settings as a clean one", async () => {
  const expected = valuesIn(await printed(CLEAN));
  for (const line of [
    "data = /srv/my bees#2",
    "listen = 0.0.0.0:80",
    `admins = ${A}`,
    `admins = ${B}`,
  ])
    assert.ok(expected.includes(line), line);
  for (const text of [
    `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`,
    `; mine\n[Skepd]\n\n${CLEAN.replaceAll("\n", " # why\n\n  ")}`,
    CLEAN.replace("log-format", "LOG_FORMAT").replaceAll(" = ", "\t=").trimEnd(),
    CLEAN.replace(/= (.*)/g, '= "$1"'),
    CLEAN.replace(",", "\nadmins: "),
    `# ${"long ".repeat(2000)}\n${CLEAN}pack =\nhosts = # none\n`,
  ])
    assert.deepEqual(valuesIn(await printed(text)), expected);
});

test("an unknown key or a bad value stops start-up, with its name and line", async () => {
  for (const [text, sentence] of [
    ["\n# x\nlisten = :1\nlsiten = :2", /skepd\.ini:4: There is no setting called "lsiten"/],
    ["\r\nkeep-days = a week\r\n", /skepd\.ini:2: keep-days takes a whole number .*"a week"/],
    ["max-connections = 0", /:1: max-connections takes a whole number from 1/],
    ["lan = maybe", /:1: lan takes true or false/],
    ["registration = ajar", /:1: registration takes open, invite or closed/],
    ["trusted-proxies = ::1, proxy", /:1: trusted-proxies .*"proxy" is neither/],
    ["public-url = bees.example", /:1: public-url takes http/],
    [`admins = ${A}\nadmins = secret`, /:2: admins takes up to 32 public keys(?!.*secret)/],
    [`admins = ${A}\n`.repeat(33), /the file's admins takes up to 32/],
    ["data = a\ndata = b", /:2: data is set for the second time/],
    ['data = "a ;b"', /:1: The value of data does not end with the quote/],
    ["lan\u00a0= no", /:1: .*no-break space/],
    ["hosts = bücher.example", /:1: hosts takes HOST.*in ASCII/],
    ["lan", /:1: This is not NAME = VALUE/],
    ["[mysqld]\ndata = a", /:2: This is under \[mysqld\]/],
    ["config = other.ini", /:1: There is no setting called "config"/],
    ["\x1b[2J = 1", /called "\?\[2J"/],
    ["# mine\rdata = a\r", /CR alone/],
    [Buffer.from("data = é", "latin1"), /:1: The value of data is not UTF-8/],
    [Buffer.from("\ufeffdata = a", "utf16le"), /UTF-16/],
    ["#".repeat(65537), /limit of 65536 bytes/],
    ["tls-cert = a.pem", /tls-cert and tls-key are given together/],
  ]) {
    const { status, stderr } = await skepd("--config", fileOf(text), "--print-config");
    assert.equal(status, 2, `${text}`.slice(0, 80));
    assert.match(stderr, sentence);
  }
  assert.match(
    (await run("skepd", [], { env: { SKEP_QUOTA_MIB: "lots" } })).stderr,
    /SKEP_QUOTA_MIB takes/,
  );
  assert.match((await skepd("--config", "lost.ini")).stderr, /lost\.ini: No such file/);
});

test("with log-format json each line is an object, even that of a start that fails", async (t) => {
  const data = join(scratchFolder(), 'a "b"\\\n');
  const server = await startServer(t, { data, store: null, args: ["--log-format", "json"] });
  const second = await skepd("--listen=127.0.0.1:0", "--data", data, "--log-format=json");
  await server.stop();
  const lines = `${server.log}${second.stderr}`
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.deepEqual(
    lines.map(({ level }) => level),
    ["info", "info", "error"],
  );
  assert.ok(lines.every(({ time }) => Date.parse(time) > 0));
  assert.ok(lines[0].message.includes('a "b"\\?'));
  assert.match(lines[2].message, /Another skepd/);
});

test("SIGHUP changes the admins of a running server, and a bad file changes nothing", async (t) => {
  const [first, second] = [new Identity(), new Identity()];
  const path = fileOf(`admins = ${hex(first.key)}`);
  const server = await startServer(t, { args: ["--config", path] });
  const players = [await server.login("Ada", first), await server.login("Bob", second)];
  const whoMay = () =>
    Promise.all(
      players.map(async (player) => (await player.request("register", { of: "bans" })).t === "ok"),
    );
  assert.deepEqual(await whoMay(), [true, false]);

  writeFileSync(path, `admins = ${hex(second.key)}\nkeep-dys = 3`);
  process.kill(server.pid, "SIGHUP");
  await server.logged(/Nothing was reloaded.*:2: /);
  assert.deepEqual(await whoMay(), [true, false]);

  writeFileSync(path, `admins = ${hex(second.key)}\nkeep-days = 3`);
  process.kill(server.pid, "SIGHUP");
  await server.logged(/keep-days waits for a restart/);
  assert.deepEqual(await whoMay(), [false, true]);
});
