/**
 * The camps' work as a Colyseus room: on a timer, every entity that changes goes to its other
 * state, and each client's StateView gains and loses those that have crossed its camp's sight.
 * It is forked, is sent the work, and answers each message with what it has used so far.
 */
import { once } from "node:events";
import { Room, Server } from "@colyseus/core";
import { Encoder, StateView, schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const [{ entities, camps, sight, rate }] = await once(process, "message");

Encoder.BUFFER_SIZE = 32 * 1024;
const Entity = schema({ kind: "uint8", team: "uint8", q: "uint8", r: "uint8", health: "uint8" });
const State = schema({ entities: { map: Entity, view: true } });

function sees(camp, { q, r }) {
  const [across, down] = [q - camp.q, r - camp.r];
  return Math.abs(across) + Math.abs(down) + Math.abs(across + down) <= 2 * sight;
}

const rooms = [];

class Camps extends Room {
  maxClients = camps.length;
  changing = [];
  phase = 0;

  onCreate() {
    this.state = new State();
    for (const [id, { states, changes }] of entities.entries()) {
      const entity = Object.assign(new Entity(), states[0]);
      this.state.entities.set(String(id), entity);
      if (changes) this.changing.push({ entity, states });
    }
    this.patchRate = null;
    rooms.push(this);
  }

  onJoin(client) {
    client.userData = camps[this.clients.indexOf(client)];
    client.view = new StateView();
    for (const entity of this.state.entities.values())
      if (sees(client.userData, entity)) client.view.add(entity);
  }

  update() {
    this.phase ^= 1;
    for (const { entity, states } of this.changing) {
      const [before, after] = [states[this.phase ^ 1], states[this.phase]];
      entity.q = after.q;
      entity.r = after.r;
      entity.health = after.health;
      for (const { view, userData: camp } of this.clients) {
        if (!view || sees(camp, before) === sees(camp, after)) continue;
        if (sees(camp, after)) view.add(entity);
        else view.remove(entity);
      }
    }
    this.broadcastPatch();
  }
}

/** The rooms' updates are spread evenly over each period, as `skep load` spreads its commands. */
function start() {
  for (const [i, room] of rooms.entries()) {
    const begin = () => room.setSimulationInterval(() => room.update(), 1000 / rate);
    setTimeout(begin, (1000 * i) / rate / rooms.length);
  }
}

const transport = new WebSocketTransport({ pingInterval: 0 });
transport.server.keepAliveTimeout = 0;
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("camps", Camps);
await server.listen(0, "127.0.0.1");
process.on("disconnect", () => process.exit());
process.on("message", (order) => {
  if (order === "start") start();
  const { user, system } = process.cpuUsage();
  process.send({ answer: { cpu_us: user + system, memory_bytes: process.memoryUsage.rss() } });
});
process.send({ answer: transport.server.address() });
