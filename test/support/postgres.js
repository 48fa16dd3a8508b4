import { randomBytes } from "node:crypto";
import pg from "pg";

/** A server on which tests may create databases, such as postgres://postgres@127.0.0.1:5432/postgres. */
export const POSTGRES = process.env.REPLYWALL_POSTGRES;

async function administer(statement) {
  const client = new pg.Client(POSTGRES);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

export async function createDatabase() {
  const name = `replywall_${randomBytes(6).toString("hex")}`;
  await administer(`create database ${name}`);
  return {
    url: Object.assign(new URL(POSTGRES), { pathname: name }).href,
    drop: () => administer(`drop database ${name} with (force)`),
  };
}
