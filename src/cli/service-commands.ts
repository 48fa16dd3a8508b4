import { type Command, Option } from "commander";
import { CHANNELS } from "../check/types.js";
import { ROLES } from "../store/schema.js";
import { configCommand } from "./command.js";

const JSON_OUTPUT = ["--json", "print JSON"] as const;
const shops = (): Option =>
  new Option("--shop <name>", "a shop; repeat for several (default: all)").argParser((name, names: string[] = []) => [
    ...names,
    name,
  ]);

/** An action that imports its code only when it runs. What that returns, if anything, is the exit code. */
function lazy<Module, Args extends unknown[]>(
  load: () => Promise<Module>,
  pick: (module: Module) => (...args: Args) => Promise<unknown>,
): (...args: Args) => Promise<void> {
  return async (...args) => {
    const code = await pick(await load())(...args);
    if (typeof code === "number") process.exitCode = code;
  };
}

function addAccessCommands(program: Command): void {
  const load = (): Promise<typeof import("./access.js")> => import("./access.js");
  const keys = program
    .command("keys")
    .description("Keys for agents, bots and scripts.")
    .addHelpText("after", "\nExample:\n  replywall keys add responder --role agent");
  configCommand(
    keys,
    "add <name>",
    "Print a new key. It is shown only this once.",
    "replywall keys add responder --role agent --shop lumera",
  )
    .addOption(
      new Option("--role <role>", "an agent submits; a moderator decides; an owner can do everything")
        .choices(ROLES)
        .default("agent"),
    )
    .addOption(shops())
    .option("--scenario <name>", "the tools that it may call, from the shop's scenarios")
    .option("--delegate", "let it act for listed people, as the moderators' bot does")
    .action(lazy(load, (module) => module.keysAdd));
  configCommand(keys, "list", "List the keys.", "replywall keys list")
    .option(...JSON_OUTPUT)
    .action(lazy(load, (module) => module.keysList));
  configCommand(keys, "revoke <name-or-id>", "Revoke a key, at once.", "replywall keys revoke responder").action(
    lazy(load, (module) => module.keysRevoke),
  );

  const people = program
    .command("people")
    .description("The people who sign in to the console.")
    .addHelpText("after", "\nExample:\n  replywall people add night-shift");
  configCommand(
    people,
    "add <name>",
    "Add a person and print their sign-in link.",
    "replywall people add night-shift --role moderator",
  )
    .addOption(new Option("--role <role>", "what they may do").choices(["moderator", "owner"]).default("moderator"))
    .addOption(shops())
    .option("--telegram <id>", "their numeric Telegram id, for the moderators' bot")
    .action(lazy(load, (module) => module.peopleAdd));
  configCommand(
    people,
    "link <name>",
    "Print a new sign-in link. It works once, within an hour.",
    "replywall people link night-shift",
  ).action(lazy(load, (module) => module.peopleLink));
  configCommand(people, "list", "List the people.", "replywall people list")
    .option(...JSON_OUTPUT)
    .action(lazy(load, (module) => module.peopleList));
  configCommand(
    people,
    "remove <name>",
    "Remove a person and sign them out.",
    "replywall people remove night-shift",
  ).action(lazy(load, (module) => module.peopleRemove));
}

function addOperationCommands(program: Command): void {
  const load = (): Promise<typeof import("./operations.js")> => import("./operations.js");
  for (const [name, description] of [
    ["freeze", "Stop sending. Drafts wait, and none is lost."],
    ["thaw", "Resume sending."],
  ] as const) {
    configCommand(program, name, description, `replywall ${name} --shop lumera --channel wb`)
      .option("--shop <name>", "one shop (default: all)")
      .addOption(new Option("--channel <name>", "one channel (default: all)").choices([...CHANNELS, "action"]))
      .option(...JSON_OUTPUT)
      .action(lazy(load, (module) => module[name]));
  }
  configCommand(
    program,
    "backup <file>",
    "Write the database to one file, while the service runs.",
    "replywall backup monday.db",
  ).action(lazy(load, (module) => module.backup));
  configCommand(
    program,
    "restore <file>",
    "Fill an empty database from a backup. It starts frozen.",
    "replywall restore monday.db",
  ).action(lazy(load, (module) => module.restore));
  configCommand(
    program,
    "move <url>",
    "Move the SQLite database to an empty PostgreSQL one.",
    "replywall move postgres://replywall@127.0.0.1/replywall",
  ).action(lazy(load, (module) => module.move));

  const loadAudit = (): Promise<typeof import("./audit.js")> => import("./audit.js");
  const audit = program
    .command("audit")
    .description("The record of every step.")
    .addHelpText("after", "\nExample:\n  replywall audit verify");
  configCommand(
    audit,
    "verify",
    "Exit 0 if the record is intact; otherwise name the first break and exit 1.",
    "replywall audit verify --config replywall.yaml",
  )
    .option(...JSON_OUTPUT)
    .action(lazy(loadAudit, (module) => module.verify));
  configCommand(
    audit,
    "show <draft-id>",
    "Rebuild one decision from the record.",
    "replywall audit show 06898c2f1a4400d5b3c1e07a92",
  )
    .option(...JSON_OUTPUT)
    .action(lazy(loadAudit, (module) => module.show));
}

export function addServiceCommands(program: Command): void {
  program
    .command("init [folder]")
    .description("Write a commented config and empty dictionaries.")
    .addHelpText("after", "\nExample:\n  replywall init my-shop")
    .action(
      lazy(
        () => import("./init.js"),
        (module) => module.init,
      ),
    );
  configCommand(
    program,
    "serve",
    "Run the service and its console. With no config it serves a sample shop.",
    "replywall serve --config replywall.yaml",
  )
    .option("--listen <host:port>", "listen here in place of the config's address")
    .action(
      lazy(
        () => import("./serve.js"),
        (module) => module.serve,
      ),
    );
  addAccessCommands(program);
  addOperationCommands(program);
}
