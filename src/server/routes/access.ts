import type { CookieOptions } from "express";
import { rateLimit } from "express-rate-limit";
import { z } from "zod";
import { addPerson, findPerson, listPeople, revokePerson } from "../../access/people.js";
import { createSignInLink, csrfTokenOf, LIFETIME_MS, signIn, signOut } from "../../access/sessions.js";
import * as api from "../../api/access.js";
import { type Gate, shopsOf } from "../../gate/gate.js";
import { Refusal } from "../../gate/refusal.js";
import { MINUTE } from "../../time.js";
import { SESSION_COOKIE } from "../authenticate.js";
import { type Caller, type Route, route, type Service } from "../route.js";

const FAILED_SIGN_INS_PER_MINUTE = 10;

const cookieOptions = (service: Service): CookieOptions => ({
  httpOnly: true,
  sameSite: "strict",
  secure: service.url().startsWith("https:"),
});

function identityOf(gate: Gate, actor: Caller): api.Identity {
  return {
    name: actor.person,
    role: actor.role,
    language: gate.config.language,
    shops: shopsOf(gate, actor).map(({ name, config, connections }) => ({
      name,
      timeZone: config.timeZone,
      connected: [...connections.keys()],
      watch: config.watch,
    })),
    csrfToken: actor.session && csrfTokenOf(actor.session),
  };
}

const presentPerson = ({ id, name, role, shops, telegramId }: api.Person): api.Person => ({
  id,
  name,
  role,
  shops,
  telegramId,
});

/** A function, because each service counts its own failed sign-ins. */
export const accessRoutes = (): Route[] => [
  route({
    method: "post",
    path: "/v1/session",
    summary: "Trade a sign-in link's token for a session cookie.",
    role: "open",
    before: rateLimit({
      windowMs: MINUTE,
      limit: FAILED_SIGN_INS_PER_MINUTE,
      skipSuccessfulRequests: true,
      validate: false,
      handler: (_request, _response, next) =>
        next(new Refusal(429, "access.rate", "Too many failed sign-ins. Wait a minute.")),
    }),
    body: api.signInRequest,
    answer: api.identity,
    async handle({ service, gate, body, request, response }) {
      // A form on another site cannot send this type, so it cannot sign a visitor in as someone else.
      if (!request.is("application/json"))
        throw new Refusal(415, "input.invalid", "Send application/json.", { field: "Content-Type" });
      const { actor, session } = await signIn(gate, body.token);
      response.cookie(SESSION_COOKIE, session, { ...cookieOptions(service), maxAge: LIFETIME_MS.session });
      return identityOf(gate, { ...actor, session });
    },
  }),
  route({
    method: "get",
    path: "/v1/me",
    summary: "Say who the key or session is, and what shops it has.",
    role: "agent",
    answer: api.identity,
    handle: async ({ gate, actor }) => identityOf(gate, actor),
  }),
  route({
    method: "delete",
    path: "/v1/session",
    summary: "Sign out.",
    role: "moderator",
    answer: z.object({}),
    async handle({ service, gate, actor, response }) {
      if (actor.session) await signOut(gate, actor.session);
      response.clearCookie(SESSION_COOKIE, cookieOptions(service));
      return {};
    },
  }),
  route({
    method: "post",
    path: "/v1/me/link",
    summary: "Make a sign-in link for yourself, or for the person that a delegate key acts for.",
    role: "moderator",
    answer: api.signInLink,
    async handle({ service, gate, actor }) {
      if (actor.personId === undefined)
        throw new Refusal(403, "access.person", "A key is not a person, and cannot sign in.");
      // The session would have the person's own rights, which must not be a way round a narrower key's.
      const person = await findPerson(gate, actor, actor.personId).catch(() => undefined);
      if (person?.role !== actor.role)
        throw new Refusal(403, "access.role", "This key has fewer rights than the person, so it cannot sign them in.");
      return { url: await createSignInLink(gate, actor, person.id, service.url()) };
    },
  }),
  route({
    method: "get",
    path: "/v1/people",
    summary: "List the people who may sign in.",
    role: "owner",
    answer: z.object({ items: z.array(api.person) }),
    handle: async ({ gate, actor }) => ({ items: (await listPeople(gate, actor)).map(presentPerson) }),
  }),
  route({
    method: "post",
    path: "/v1/people",
    summary: "Add a person.",
    role: "owner",
    body: api.personRequest,
    answer: api.person,
    status: 201,
    handle: async ({ gate, actor, body }) => presentPerson(await addPerson(gate, actor, body)),
  }),
  route({
    method: "post",
    path: "/v1/people/:id/link",
    summary: "Make a person's sign-in link.",
    role: "owner",
    answer: api.signInLink,
    handle: async ({ service, gate, actor, params }) => ({
      url: await createSignInLink(gate, actor, (await findPerson(gate, actor, params.id)).id, service.url()),
    }),
  }),
  route({
    method: "delete",
    path: "/v1/people/:id",
    summary: "Remove a person. They are signed out at once.",
    role: "owner",
    answer: api.person,
    handle: async ({ gate, actor, params }) => presentPerson(await revokePerson(gate, actor, params.id)),
  }),
];
