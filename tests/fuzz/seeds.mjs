/** Writes the fuzzers' first inputs, a folder for each, from real games: seeds.mjs FOLDER */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { encode } from "@msgpack/msgpack";
import { BOARD, FERRY, pagesOf } from "../e2e/harness/dialogue.mjs";
import { playRun, readRun, startServer } from "../e2e/harness/index.mjs";

const GAP = Buffer.from([0xc1, 0xc1, 0xc1]);
const inRepository = (path) => new URL(`../../${path}`, import.meta.url);
const joined = (parts) => Buffer.concat(parts.flatMap((part) => [part, GAP]));

function write(target, name, bytes) {
  mkdirSync(join(process.argv[2], target), { recursive: true });
  writeFileSync(join(process.argv[2], target, name), bytes);
}

const runs = readdirSync(inRepository("tests/runs"))
  .filter((name) => name.endsWith(".skeprun"))
  .map((name) => readRun(readFileSync(inRepository(`tests/runs/${name}`))));

const ending = [];
const server = await startServer({ after: (stop) => ending.push(stop) });
for (const [number, run] of runs.entries()) {
  const { scenario, commands, seats } = run.body;
  write("runs", `${scenario}-body`, run.file.body);
  const save = { ...run.body, save: 1, seats: seats.length, commands: commands.slice(0, 20) };
  write("saves", scenario, encode(save));

  const players = await server.fillFor(run);
  await playRun(players, run, 0, 30);
  const [{ received, frames, view }] = players;
  write("deltas", scenario, joined(frames.filter((_, at) => "n" in received[at])));
  // Each offer of each menu, aimed at something.
  const { at: tile } = view.rows("piece")[0];
  const offered = [];
  for (const piece of [0, ...view.rows("piece").map(({ id }) => id)])
    offered.push(...(await players[0].ok("menu", { piece })).offers);
  const aimed = offered.map(({ cmd, asks = [] }) => [
    0,
    {
      ...cmd,
      ...(asks.includes("tile") && { tile }),
      ...(asks.includes("text") && { text: "circle(0, 0, 30)" }),
    },
  ]);
  const kinds = [...new Map(aimed.map((entry) => [entry[1].do, entry])).values()].filter(
    ([, cmd]) => cmd.do !== "resign",
  );
  for (const game of [number, number + runs.length]) {
    for (const [name, entries] of Object.entries({ played: commands.slice(0, 12), offered: kinds }))
      write(
        "commands",
        `${game}-${name}`,
        Buffer.concat([Buffer.from([game]), joined(entries.map((one) => encode(one)))]),
      );
  }
}
await Promise.all(ending.map((stop) => stop()));

write("runs", "file", runs[0].bytes);
write("runs", "receipt", encode({ run: Buffer.alloc(32), received: 3, started: 1, ended: 2 }));

const small = {};
for (const name of readdirSync(inRepository("tests/unit/rules/pack"))) {
  const file = JSON.parse(readFileSync(inRepository(`tests/unit/rules/pack/${name}`), "utf8"));
  for (const [key, value] of Object.entries(file))
    small[key] = typeof value === "object" ? { ...small[key], ...value } : value;
}
write("packs", "json", JSON.stringify(small));
write("packs", "wire", encode(small));
write("packs", "standard", runs[0].file.pack);

const script = Buffer.from(
  `${FERRY["ferry.dialogue"].replace("== ferry", "== start")}Crew: {trust} \\{ -> epilogue\n`,
);
write("dialogue", "alone", script);
write("dialogue", "translated", joined([script, script]));

write("miro", "pages", JSON.stringify([pagesOf(BOARD.items, 9), pagesOf(BOARD.connectors, 9)]));
const titles = [
  "Dialog: a",
  "<p>Jo: &lt;hi</p>Trigger t",
  "Option: [b]",
  "c<br>SetVariable v -= 1",
];
write(
  "miro",
  "titles",
  Buffer.concat([
    Buffer.from("!\xc2\x02", "latin1"),
    joined(titles.map((title) => Buffer.from(title))),
  ]),
);

write("rle", "glider", "#N Glider\r\nx = 3, y = 3, rule = B3/S23:T20,20\r\nbo$2bo$3o!\r\n");
write("rle", "placed", "#CXRLE Pos=-4,2\nx = 12, y = 4, rule = 34/2H:P30,9\n12o2$3b2A.o\n$o!");

write(
  "settings",
  "usual",
  '\ufeff[skepd]\r\nlisten = [::]:80 ; both\r\nLog_Format = "json"\nlan = no\n',
);
write(
  "settings",
  "lists",
  `hosts = a.example:443\ntrusted-proxies = 10.0.0.0/8, ::1\nadmins = ${"a".repeat(64)}\nkeep-days=3`,
);

const [match, run, sig] = ["@".repeat(16), "#".repeat(64), Buffer.from("$".repeat(64))];
const create = (fields) => ["create", { scenario: "first-wave", kind: "casual", ...fields }];
const cmd = (seq, name) => ["cmd", { seq, turn: seq, cmd: { do: name } }];
const finish = [
  ["join", { match }],
  cmd(1, "end_turn"),
  cmd(2, "resign"),
  ["submit", { match, sig }],
];
const other = (...request) => [...request, 1];
const admin = (act, fields) => ["admin", { act, player: "b0b", reason: "r", ...fields }];
const talks = {
  replay: [
    create({ kind: "set-seed", seed: "s" }),
    ...finish,
    ["replay", { run }],
    ["seek", { turn: 1, team: 0 }],
    ["step", {}],
    ["seek", { step: 1 }],
    ["fork", { seat: 0 }],
    ["join", { match }],
    ["splits", {}],
    ["restart", {}],
  ],
  dispute: [
    create({ kind: "daily" }),
    ...finish,
    ["ghost", { run, seat: 0 }],
    ["video", { run, url: "https://a" }],
    ["dispute", { run, turn: 1, reason: "r" }],
    ["disputes", {}],
    ["review", { run, review: "struck", reason: "r" }],
    ["recheck", { after: 0 }],
  ],
  lobby: [
    create({
      scenario: "skirmish",
      lobby: true,
      teams: [0, 1, 1],
      timer: { phase: 5, bank: 1 },
      spectators: true,
      rated: false,
    }),
    ["join", { match, seat: 1 }],
    other("join", { match }),
    ["bot", { seat: 2, bot: "weak" }],
    other("ready", { on: true }),
    ["arrange", { private: true }],
    ["start", { force: true }],
    ["pause", { on: true }],
    ["chat", { to: "team", text: "hi" }],
    other("ping", { tile: [1, 1], kind: "look" }),
    ["hand_over", { seat: 0 }],
    ["remove", { seat: 0 }],
    ["rematch", {}],
  ],
  saves: [
    create({ scenario: "sandbox" }),
    ["join", { match }],
    other("watch", { match, team: 0 }),
    ["menu", { piece: 0 }],
    ["preview", { cmd: { do: "end_turn" } }],
    ["export", { what: "prefab", name: "p", tile: [9, 9], radius: 1 }],
    ["save", { name: "n" }],
    ["saves", {}],
    ["download", {}],
    ["upload", { at: 0, part: encode({ save: 1 }) }],
    ["load", {}],
    ["forget", { save: match }],
    ["leave", {}],
  ],
  loose: [
    ["quick", { scenario: "first-wave", seats: 2 }],
    ["sit", { seat: 1 }],
    ["quit", {}],
    ["list", {}],
    ["scenarios", {}],
    ["catalogue", {}],
    ["ratings", { scenario: "skirmish", keys: [] }],
    ["mute", { keys: [] }],
    ["rename", { name: "Zoë" }],
    ["report", { key: Buffer.alloc(32), reason: "r" }],
    ["auth", { key: Buffer.alloc(32), sig, name: "n", host: "h", invite: "i" }, 2],
  ],
  admin: [
    other("rename", { name: "b0b" }),
    other(...create({ kind: "blind" })),
    ...finish.map((step) => other(...step)),
    ["register", { of: "players", search: "b", after: 0 }],
    ["register", { of: "audit" }],
    admin("mute", { minutes: 1 }),
    admin("announce", { text: "t" }),
    admin("invite", { uses: 1 }),
    admin("end", { match }),
    admin("kick"),
    admin("ban", { range: "10.0.0.0/8", player: null }),
    admin("unban", { ban: 1 }),
    admin("erase"),
  ],
};
for (const [name, talk] of Object.entries(talks)) {
  const parts = talk.map(([t, fields, link = 0]) =>
    Buffer.concat([Buffer.from([link]), encode({ t, id: 1, ...fields })]),
  );
  write("messages", name, joined(parts));
}
