import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { Client } from "../../src/client/index.js";
import { BAD, review } from "../support/drafts.js";
import { CLI, spawnServer } from "../support/process.js";
import { refusal, replywall, scratchFolder, testService } from "../support/service.js";

async function serveIn(cwd) {
  const server = await spawnServer(process.execPath, [CLI, "serve", "--listen", "127.0.0.1:0"], { cwd });
  onTestFinished(() => server.stop());
  return server;
}

const signIn = ({ url }, printed) => new Client({ url }).signIn(/sign-in=(\S+)/.exec(printed)[1]);

test("with no config it serves the sample shop, and its link and curl line work", async () => {
  const server = await serveIn(scratchFolder());
  expect(await signIn(server, server.output)).toMatchObject({ role: "owner", shops: [{ name: "sample" }] });
  const [, url, authorization, body] = /curl (\S+) -H 'Authorization: (.*?)' -d '(.*)'/.exec(server.output);
  expect((await (await fetch(url, { method: "POST", headers: { authorization }, body })).json()).status).toBe("held");
});

test("init writes a shop that allows nothing, fits its schema, and is never overwritten", async () => {
  const cwd = scratchFolder();
  expect((await replywall(["init"], { cwd })).code).toBe(0);
  const read = (name) => readFileSync(join(cwd, name), "utf8");
  const fits = new Ajv({ strict: false, validateFormats: false }).compile(JSON.parse(read("replywall.schema.json")));
  expect([fits(parse(read("replywall.yaml"))), fits({ shops: { a: { dictionaries: "d", typo: 1 } } })]).toEqual([
    true,
    false,
  ]);
  writeFileSync(join(cwd, "replywall.yaml"), `${read("replywall.yaml")}# mine\n`);
  await replywall(["init"], { cwd });
  expect(read("replywall.yaml")).toContain("# mine");

  const { stdout } = await replywall(["keys", "add", "bot", "--role", "agent", "--shop", "my-shop"], { cwd });
  expect(stdout).toMatch(/^\d+:[\w-]+\n$/);
  const server = await serveIn(cwd);
  expect(
    (await new Client({ url: server.url, key: stdout.trim() }).submit(review("r1", "Звоните 8 800 555-01-42"))).status,
  ).toBe("held");

  await signIn(server, server.output);
  await server.stop();
  expect((await serveIn(cwd)).output).not.toContain("sign-in=");
});

test("commands act on a running service at once", async () => {
  const service = await testService();
  const cli = (...args) => replywall([...args, "--config", service.file]);
  const { id } = await service.agent.submit(review("r1"));
  await cli("freeze", "--shop", "lumera");
  expect(await refusal(service.agent.claim(id))).toBe("423 gate.frozen");
  expect((await cli("thaw")).stdout).toBe("Nothing is frozen.\n");

  expect((await signIn(service, (await cli("people", "add", "night-shift")).stdout)).name).toBe("night-shift");
  await cli("keys", "revoke", "agent");
  expect(await refusal(service.agent.submit(review("r2", BAD)))).toBe("401 access.key");
  expect(JSON.parse((await cli("keys", "list", "--json")).stdout).filter(({ revokedAt }) => revokedAt)).toMatchObject([
    { name: "agent" },
  ]);
});

test.each([
  [["freeze"], /no replywall\.yaml here/],
  [["serve", "--config", "nowhere.yaml"], /nowhere\.yaml: no such file/],
  [["keys", "add", "x", "--role", "admin"], /agent, moderator, owner/],
])("%j exits with 2 and says what to do", async (args, expected) => {
  expect(await replywall(args, { cwd: scratchFolder() })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(expected),
  });
});

test("every command's help has an example", async () => {
  const commandsIn = (help) =>
    [...(help.split("Commands:")[1] ?? "").split("\n\n")[0].matchAll(/^ {2}(?!help)([a-z]+)/gm)].map(
      ([, name]) => name,
    );
  const paths = [[]];
  for (const path of paths) {
    const { stdout } = await replywall([...path, "--help"]);
    expect(stdout, path.join(" ")).toMatch(/Examples?:\n.*replywall /s);
    paths.push(...commandsIn(stdout).map((name) => [...path, name]));
  }
  expect(paths.length).toBeGreaterThan(20);
});
