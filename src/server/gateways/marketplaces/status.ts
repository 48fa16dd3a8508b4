import type { Reply } from "../../../channels/channel.js";
import type { Call, Marketplace, StatusRoute } from "../../../channels/marketplace/marketplace.js";
import type { Localized } from "../../../check/types.js";
import { Refusal } from "../../../gate/refusal.js";
import type { Door } from "./door.js";

export const statusRouteOf = ({ statuses }: Marketplace, call: Call): StatusRoute | undefined =>
  statuses.find(({ endpoint, applies }) => endpoint === call.endpoint && (applies?.(call) ?? true));

export function howToAllow({ shop, connection }: Door, { name }: StatusRoute): Localized {
  const setting = `shops.${shop.name}.${connection.marketplace.name}.statusCalls`;
  return {
    ru: `Этот вызов только меняет статус, и по умолчанию replywall его отклоняет. Чтобы разрешить его, добавьте ${name} в список ${setting} в настройках.`,
    en: `This call only changes a status, and replywall refuses it by default. To allow it, add ${name} to the list ${setting} in the config.`,
  };
}

/** Written anew from its ids and its status, so that no text travels with it. */
export async function passStatus({ connection }: Door, route: StatusRoute, call: Call): Promise<Reply> {
  const { data: json, error } = route.body.safeParse(call.json);
  const issue = error?.issues[0];
  if (issue) throw new Refusal(400, "input.invalid", `${issue.path.join(".")}: ${issue.message}`);
  return (await connection.api.read({ endpoint: call.endpoint, params: call.params, json })).reply;
}
