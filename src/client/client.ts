import type { Identity, Person, PersonRequest } from "../api/access.js";
import type * as api from "../api/drafts.js";
import type { UnansweredList, UnansweredPage, UnansweredQuery } from "../api/unanswered.js";
import { type ClientOptions, createTransport, type Send } from "./transport.js";

interface Repeatable {
  /** Sending the same key again returns the first draft, so a retry cannot make a second. */
  idempotencyKey?: string | undefined;
}

/** The service's API. Each method throws `ApiError` when the service says no. */
export class Client {
  /** Any call by its method and path. */
  readonly send: Send;

  constructor(options: ClientOptions) {
    this.send = createTransport(options);
  }

  check(body: api.CheckRequest): Promise<api.Verdict> {
    return this.send("POST", "/v1/check", { body });
  }

  submit(body: api.DraftRequest, options?: Repeatable): Promise<api.Draft> {
    return this.send("POST", "/v1/drafts", { body, ...options });
  }

  submitAction(body: api.ActionRequest, options?: Repeatable): Promise<api.Draft> {
    return this.send("POST", "/v1/actions", { body, ...options });
  }

  releasedActions(query?: Pick<api.DraftQuery, "limit" | "after">): Promise<api.DraftPage> {
    return this.send("GET", "/v1/actions/released", { query });
  }

  draft(id: string): Promise<api.Draft> {
    return this.send("GET", `/v1/drafts/${encodeURIComponent(id)}`);
  }

  drafts(query?: api.DraftQuery): Promise<api.DraftPage> {
    return this.send("GET", "/v1/drafts", { query });
  }

  unansweredLists(query?: { shop?: string | undefined }): Promise<{ items: UnansweredList[] }> {
    return this.send("GET", "/v1/unanswered/lists", { query });
  }

  unanswered(query: UnansweredQuery): Promise<UnansweredPage> {
    return this.send("GET", "/v1/unanswered", { query });
  }

  claim = (id: string): Promise<api.Draft> => this.onDraft(id, "claim");
  withdraw = (id: string): Promise<api.Draft> => this.onDraft(id, "withdraw");
  outcome = (id: string, body: api.Outcome): Promise<api.Draft> => this.onDraft(id, "outcome", body);
  preview = (id: string, body: api.Edits): Promise<api.Draft> => this.onDraft(id, "preview", body);
  approve = (id: string, body: api.Approval): Promise<api.Draft> => this.onDraft(id, "approve", body);
  reject = (id: string, body: api.Decision): Promise<api.Draft> => this.onDraft(id, "reject", body);
  settle = (id: string, body: api.Settlement): Promise<api.Draft> => this.onDraft(id, "settle", body);
  reopen = (id: string, body: api.Decision): Promise<api.Draft> => this.onDraft(id, "reopen", body);

  freezes(): Promise<api.FreezeState> {
    return this.send("GET", "/v1/freeze");
  }

  freeze(body: api.FreezeRequest): Promise<api.FreezeState> {
    return this.send("PUT", "/v1/freeze", { body });
  }

  me(): Promise<Identity> {
    return this.send("GET", "/v1/me");
  }

  signIn(token: string): Promise<Identity> {
    return this.send("POST", "/v1/session", { body: { token } });
  }

  signOut(): Promise<unknown> {
    return this.send("DELETE", "/v1/session");
  }

  /** A one-time link for that person, or for the caller. */
  signInLink(personId?: string): Promise<{ url: string }> {
    return this.send(
      "POST",
      personId === undefined ? "/v1/me/link" : `/v1/people/${encodeURIComponent(personId)}/link`,
    );
  }

  people(): Promise<{ items: Person[] }> {
    return this.send("GET", "/v1/people");
  }

  addPerson(body: PersonRequest): Promise<Person> {
    return this.send("POST", "/v1/people", { body });
  }

  removePerson(id: string): Promise<Person> {
    return this.send("DELETE", `/v1/people/${encodeURIComponent(id)}`);
  }

  private onDraft(id: string, verb: string, body?: object): Promise<api.Draft> {
    return this.send("POST", `/v1/drafts/${encodeURIComponent(id)}/${verb}`, { body });
  }
}
