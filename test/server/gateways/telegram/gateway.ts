import { testTelegram } from "../../../adapters/doors.js";
import { testService } from "../../../support/service.js";

/** The service in front of a fake Telegram. `call` returns the Bot API's envelope; `held` the waiting drafts, oldest first. */
export async function testGateway(settings = {}, { shop = {}, ...config } = {}) {
  const telegram = await testTelegram();
  const own = { token: telegram.token, apiRoot: telegram.url, holdNote: false, ...settings };
  const service = await testService({ ...config, shops: { lumera: { telegram: own, ...shop } } });
  const root = `${service.url}/telegram/bot${service.keys.agent}`;
  const post = (path, body, type) =>
    fetch(root + path, { method: "POST", body, headers: type && { "content-type": type } });
  const call = async (method, params = {}) =>
    (await post(`/${method}`, JSON.stringify(params), "application/json")).json();

  async function upload(method, params, files) {
    const form = new FormData();
    for (const [name, value] of Object.entries(params))
      form.set(name, typeof value === "string" ? value : JSON.stringify(value));
    for (const [name, [content, fileName]] of Object.entries(files)) form.set(name, new Blob([content]), fileName);
    return (await post(`/${method}`, form)).json();
  }
  const drafts = async (status) =>
    (await service.moderator.drafts({ status, limit: 100 })).items.toSorted((a, b) => a.id.localeCompare(b.id));
  const approve = ({ id, version, findings }, more = {}) =>
    service.moderator.approve(id, { version, waive: findings.map(({ code }) => code), ...more });
  return { telegram, service, root, post, call, upload, drafts, held: () => drafts("held"), approve };
}
