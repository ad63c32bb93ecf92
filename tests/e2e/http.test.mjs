/** The routes, and requests that are odd or wrong. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertRefusal, RawSocket, simulate, startServer, UPGRADE } from "./harness/index.mjs";

const ask = async (server, ...request) =>
  (await RawSocket.open(server)).send(...request).response();

test("the browser client is served whole, gzipped or not, and can be cached", async (t) => {
  const server = await startServer(t);
  const page = await server.fetch("/?from=a-link");
  assert.match(page.headers.get("content-type"), /^text\/html/);
  assert.match(page.headers.get("content-security-policy"), /default-src 'none'/);
  assert.match(String(page.bytes), /app\.js/);

  const zipped = await server.fetch("/app.js");
  const plain = await server.fetch("/app.js", { headers: { "accept-encoding": "identity" } });
  assert.equal(zipped.headers.get("content-encoding"), "gzip");
  assert.equal(plain.headers.get("content-encoding"), null);
  assert.ok(plain.bytes.length > 100000 && plain.bytes.equals(zipped.bytes));
  const head = await server.fetch("/app.js", { method: "HEAD" });
  assert.equal(head.headers.get("content-length"), zipped.headers.get("content-length"));
  const headers = { "if-none-match": plain.headers.get("etag") };
  assert.equal((await server.fetch("/app.js", { headers })).status, 304);
});

test("health, readiness, and an empty board for each scenario", async (t) => {
  const server = await startServer(t);
  assert.equal((await server.fetch("/healthz")).status, 200);
  assert.equal((await server.fetch("/readyz")).status, 200);
  const { scenarios } = (await server.fetch("/api/scenarios")).json;
  assert.ok(scenarios.some(({ id }) => id === "first-wave"));
  for (const { id, featured_seed, min_seats, options } of scenarios) {
    const board = await server.board(id);
    assert.deepEqual(
      [board.seed, board.seats, board.entries, board.next],
      [featured_seed, min_seats, [], null],
    );
    for (const option of options) {
      assert.equal(board.options[option.id], option.default);
      const choice = option.choices.at(-1).id;
      const chosen = await server.board(id, { option: `${option.id}=${choice}` });
      assert.equal(chosen.options[option.id], choice);
    }
  }
});

test("a wrong address, method or query gets JSON that names the cause", async (t) => {
  const server = await startServer(t);
  const board = "GET /api/boards/first-wave";
  const cases = [
    ["GET /nothing", 404, "not_found"],
    ["GET /../data/skep.db", 404, "not_found"],
    ["GET /api/runs/zz", 404, "not_found", /64 hex/],
    [`GET /api/runs/${"0".repeat(64)}`, 404, "not_found"],
    ["GET /api/runs", 405, "bad_method", /POST/],
    ["DELETE /healthz", 405, "bad_method", /GET/],
    ["PUT /api/runs", 405, "bad_method"],
    ["GET /api/boards/nope/set-seed", 404, "no_such_scenario"],
    [board, 404, "not_found", /SCENARIO\/KIND/],
    [`${board}/fastest`, 400, "bad_kind"],
    [`${board}/casual`, 400, "bad_kind", /no board/],
    [`${board}/set-seed?limit=201`, 400, "malformed", /1 to 200/],
    [`${board}/set-seed?limit=ten`, 400, "malformed", /limit/],
    [`${board}/set-seed?after=1.2`, 400, "malformed", /after/],
    [`${board}/set-seed?seats=5`, 400, "bad_seats"],
    [`${board}/set-seed?seed=a%0ab`, 400, "malformed", /line break/],
    [`${board}/set-seed?seed=a%09b`, 400, "bad_seed"],
    [`${board}/set-seed?seed=%ff`, 400, "bad_seed"],
    [`${board}/set-seed?option=a%22%3Db`, 400, "bad_option", /a"/],
    [`${board}/set-seed?pack=${"0".repeat(64)}`, 422, "unknown_pack"],
    [`${board}/set-seed?${"a=1&".repeat(33)}`, 413, "too_large", /32 query fields/],
    [`GET /${"a".repeat(5000)}`, 413, "too_large", /4096/],
  ];
  for (const [line, ...refusal] of cases) assertRefusal(await ask(server, line), ...refusal);
});

test("an upload needs its length, and may wait to be told to go on", async (t) => {
  const server = await startServer(t);
  const post = (headers) => ask(server, "POST /api/runs", headers);
  assertRefusal(await post({}), 411, "length_required");
  assertRefusal(await post({ "transfer-encoding": "chunked" }), 411, "length_required");
  assertRefusal(await post({ "content-length": 0 }), 400, "malformed", /empty/);
  assertRefusal(await post({ "content-length": 2 ** 40 }), 413, "too_large", /8 MiB/);
  assertRefusal(await server.upload(Buffer.alloc((8 << 20) + 1)), 413, "too_large", /8 MiB/);
  assertRefusal(await server.upload(Buffer.alloc(8 << 20)), 400, "malformed");

  const { bytes, id } = await simulate();
  const raw = await RawSocket.open(server);
  raw.send("POST /api/runs", { "content-length": bytes.length, expect: "100-continue" });
  assert.equal((await raw.response()).status, 100);
  raw.socket.write(bytes);
  assert.equal((await raw.response()).json.run, id);
});

test("of requests sent together the first is answered, and the rest harm nobody", async (t) => {
  const server = await startServer(t);
  const post = "POST /api/runs HTTP/1.1\r\ncontent-length: 3\r\n\r\nabc";
  const firsts = [
    ["GET /readyz HTTP/1.1\r\n\r\n", 200],
    ["GET /healthz HTTP/1.1\r\ncontent-length: 1\r\n\r\na", 200],
    ["GET /healthz HTTP/1.1\r\nconnection: upgrade\r\nupgrade: other\r\n\r\n", 403],
    [post, 400],
  ];
  for (const [first, status] of firsts) {
    const raw = await RawSocket.open(server);
    raw.socket.write(first + post + post);
    assert.equal((await raw.response()).status, status);
    await raw.closed;
    assert.equal((await server.fetch("/healthz")).status, 200);
  }
});

test("a client that has finished sending still gets its answer", async (t) => {
  const raw = await RawSocket.open(await startServer(t));
  raw.socket.end("GET /readyz HTTP/1.0\r\n\r\n");
  assert.deepEqual((await raw.response()).json, { ready: true });
});

test("an upgrade that cannot be made is explained", async (t) => {
  const server = await startServer(t);
  assert.equal((await ask(server, "GET /ws", UPGRADE)).status, 101);
  const older = { ...UPGRADE, "sec-websocket-protocol": "skep.v10" };
  assertRefusal(await ask(server, "GET /ws", older), 400, "unsupported", /skep\.v1/);
  assertRefusal(await ask(server, "GET /ws"), 400, "unsupported", /proxy/);
  assertRefusal(await ask(server, "GET /socket", UPGRADE), 404, "not_found");
  const h2c = {
    connection: "Upgrade, HTTP2-Settings",
    upgrade: "h2c",
    "http2-settings": "AAMAAABk",
  };
  assert.equal((await ask(server, "GET /healthz", h2c)).status, 200);
});

test("clients that hang up at any point leave nothing behind", async (t) => {
  const server = await startServer(t);
  const { bytes } = await simulate();
  const length = { "content-length": bytes.length };
  const beginnings = [
    (raw) => raw.socket.write("GET /hea"),
    (raw) => raw.socket.write(Buffer.alloc(300, 0x16)),
    (raw) => raw.send("GET /", { cookie: "x".repeat(20000) }),
    (raw) => raw.send("GET /app.js"),
    (raw) => raw.send("GET /api/boards/first-wave/set-seed"),
    (raw) => raw.send("GET /ws", UPGRADE),
    (raw) => raw.send("POST /api/runs", length).socket.write(bytes.subarray(0, 99)),
    (raw) => raw.send("POST /api/runs", length).socket.write(bytes),
  ];
  for (const begin of beginnings) {
    for (const hangUp of ["end", "resetAndDestroy"]) {
      const raw = await RawSocket.open(server);
      begin(raw);
      raw.socket[hangUp]();
      await raw.closed;
    }
  }
  assert.equal((await server.fetch("/readyz")).status, 200);
});
