import { expect, test } from "vitest";
import { fieldsOf } from "../../../src/channels/telegram/fields.js";
import { knownMethod, METHODS } from "../../../src/channels/telegram/table/methods.js";
import { SETTINGS } from "../../../src/channels/telegram/table/rules.js";
import { DECLARED, isSeen, leavesOf, requestWith } from "./declared.js";

const LEGACY = ["setStickerSetThumb"];
const leaves = [...DECLARED.keys()].flatMap((method) => leavesOf(method).map((leaf) => ({ method, ...leaf })));
const named = ({ method, path }) => `${method} ${path.join(".")}`;
const fieldsFor = ({ method, path, type }) =>
  fieldsOf({ operation: method, target: {}, payload: requestWith(path, type === "string" ? "x" : 1), attachments: [] });

test("the table has exactly the methods that @grammyjs/types declares", () => {
  expect(DECLARED.size).toBeGreaterThanOrEqual(196);
  expect([...METHODS.values()].map(({ name }) => name).sort()).toEqual([...DECLARED.keys(), ...LEGACY].sort());
});

test("it knows every field of every request", () => {
  expect(leaves.length).toBeGreaterThan(5_000);
  const unknown = leaves.filter((leaf) => fieldsFor(leaf).some(({ code }) => /unknown-field|unreadable/.test(code)));
  expect(unknown.filter(({ path }) => !String(path.at(-1)).endsWith("parse_mode")).map(named)).toEqual([]);
});

test("every string that a reader could see is checked, in harmless methods too", () => {
  const unchecked = leaves.filter((leaf) => isSeen(leaf.method, leaf) && fieldsFor(leaf).length === 0);
  expect(unchecked.map(named)).toEqual([]);
});

test("no free string hides under a name that counts as a number or a switch", () => {
  const hidden = leaves.filter(({ path, type }) => type === "string" && path.some((key) => SETTINGS.has(key)));
  expect(hidden.filter(({ method }) => knownMethod(method).shape).map(named)).toEqual([]);
});

test.each(
  `setWebhook logOut close getManagedBotToken replaceManagedBotToken banChatMember kickChatMember promoteChatMember
  leaveChat sendGift sendInvoice sendPaidMedia refundStarPayment transferBusinessAccountStars setChatTitle
  setMySettings deleteBusinessAccountGift`.split(/\s+/),
)("%s is restricted", (name) => expect(knownMethod(name.toUpperCase()).restricted).toBe(true));
