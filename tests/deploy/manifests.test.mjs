/** deploy/'s manifests, as the programs that read them see them. tests/deploy/run.sh starts it. */
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { run, scratchFolder } from "../e2e/harness/programs.mjs";

const deployed = (name) => fileURLToPath(new URL(`../../deploy/${name}`, import.meta.url));
const { PATH } = process.env;

function compose(file) {
  const env = { PATH, DOMAIN: "bees.example", DATABASE_PASSWORD: "secret" };
  const words = ["--file", deployed(file), "config", "--format", "json"];
  return JSON.parse(execFileSync("docker-compose", words, { env })).services;
}

/** skepd must know each of them, and take them together with those of the image. */
async function assertNodeSettings(settings) {
  const env = { SKEP_BACKUP_HOURS: "24", ...settings };
  const { status, stdout, stderr } = await run("skepd", ["--print-config"], { env });
  assert.equal(status, 0, stderr);
  for (const [name, value] of Object.entries(settings)) {
    if (name.startsWith("SKEP_") && value) assert.ok(stdout.includes(name), name);
  }
  assert.ok(env.SKEP_HOSTS.split(",").includes(new URL(env.SKEP_PUBLIC_URL).host));
}

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

/** An API server of the test's own, with nothing behind it to run a pod. Gives its kubectl. */
async function startKubernetes(t) {
  const cwd = scratchFolder();
  const start = (program, flags) => {
    const words = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
    const child = spawn(program, words, { cwd, env: { PATH }, stdio: "ignore" });
    t.after(() => child.kill("SIGKILL"));
  };
  const [token, port] = [randomUUID(), await freePort()];
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  writeFileSync(join(cwd, "key.pem"), privateKey.export({ type: "sec1", format: "pem" }));
  writeFileSync(join(cwd, "tokens.csv"), `${token},admin,1,system:masters\n`);
  writeFileSync(join(cwd, "kubeconfig"), "");
  const [etcd, peer] = [await freePort(), await freePort()].map((at) => `http://127.0.0.1:${at}`);
  start("etcd", {
    "listen-client-urls": etcd,
    "advertise-client-urls": etcd,
    "listen-peer-urls": peer,
    "initial-advertise-peer-urls": peer,
    "initial-cluster": `default=${peer}`,
  });
  start("kube-apiserver", {
    "etcd-servers": etcd,
    "bind-address": "127.0.0.1",
    "advertise-address": "127.0.0.1",
    "endpoint-reconciler-type": "none",
    "secure-port": port,
    "cert-dir": ".",
    "token-auth-file": "tokens.csv",
    "service-cluster-ip-range": "192.0.2.0/24",
    "service-account-issuer": "skep",
    "service-account-key-file": "key.pem",
    "service-account-signing-key-file": "key.pem",
  });
  const access = [
    ...["--kubeconfig=kubeconfig", "--cache-dir=cache", "--certificate-authority=apiserver.crt"],
    ...[`--server=https://127.0.0.1:${port}`, `--token=${token}`, "--warnings-as-errors"],
  ];
  const kubectl = (words, input) =>
    spawnSync("kubectl", [...access, ...words], { cwd, env: { PATH }, input, encoding: "utf8" });
  for (let tries = 0; kubectl(["get", "--raw=/readyz"]).status !== 0; tries++) {
    assert.ok(tries < 150, "kube-apiserver did not start.");
    await sleep(2000);
  }
  return kubectl;
}

test("Compose takes both files, skepd each node's settings, and HAProxy its own", async () => {
  assert.ok(compose("compose.yaml").skepd);
  const { balancer, node1, node2, node3 } = compose("cluster/compose.yaml");
  const env = { PATH, ...balancer.environment };
  for (const [index, node] of [node1, node2, node3].entries()) {
    await assertNodeSettings(node.environment);
    const { port } = new URL(node.environment.SKEP_PUBLIC_URL);
    assert.equal(env[`SKEP_BIND_${index + 1}`], `:${port}`);
    assert.ok(balancer.ports.some(({ published }) => published === port));
    env[`SKEP_NODE_${index + 1}`] = "127.0.0.1:7537"; // so that no name is looked up
  }
  env.PATH += ":/usr/sbin";
  execFileSync("haproxy", ["-c", "-dW", "-f", deployed("cluster/haproxy.cfg")], { env });
});

test("Kubernetes takes the manifests strictly, and skepd each pod's settings", async (t) => {
  const kubectl = await startKubernetes(t);
  const apply = (text) => kubectl(["apply", "--validate=strict", "-o=json", "-f=-"], text);
  const manifests = readFileSync(deployed("cluster/kubernetes.yaml"), "utf8");
  const { status, stdout, stderr } = apply(manifests);
  assert.equal(status, 0, stderr);
  assert.match(
    apply(manifests.replace("livenessProbe", "livelinessProbe")).stderr,
    /unknown field/,
  );

  const { items } = JSON.parse(stdout);
  const specOf = (kind, name) =>
    items.find((item) => item.kind === kind && item.metadata.name === name).spec;
  const { replicas, template } = specOf("StatefulSet", "skep");
  assert.deepEqual(
    specOf("PodDisruptionBudget", "skep").selector.matchLabels,
    template.metadata.labels,
  );
  for (let index = 0; index < replicas; index++) {
    const pod = `skep-${index}`;
    const env = { SKEP_STORE: "postgresql://database.example/skep" };
    for (const { name, value } of template.spec.containers[0].env)
      env[name] ??= value?.replace("$(POD)", pod);
    await assertNodeSettings(env);
    const { host } = new URL(env.SKEP_PUBLIC_URL);
    const [{ backend }] = specOf("Ingress", "skep").rules.find((rule) => rule.host === host).http
      .paths;
    assert.deepEqual(Object.values(specOf("Service", backend.service.name).selector), [pod]);
  }
});
