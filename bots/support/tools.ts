import type { ChatCompletionFunctionTool } from "openai/resources";
import { type Client, gateTool } from "replywall/client";
import type { Orders, Refund } from "./orders.js";

/** What the bot knows for itself. The model writes none of it, and the scenario binds the model's parameters to it. */
interface Trusted {
  telegramId: number;
  orderIds: string[];
  refundable: number;
}

export interface Tools {
  descriptions: ChatCompletionFunctionTool[];
  /** The customer's own order numbers, for the model to choose from. */
  orderIds(telegramId: number): Promise<string[]>;
  /** Returns what the model is told. */
  call(name: string, json: string, customer: { telegramId: number; words: string }): Promise<unknown>;
  /** Carries out the refunds that a person has approved since they were asked for. */
  approvedRefunds(): Promise<{ telegramId: number; refund: Refund }[]>;
}

const describe = (name: string, description: string, properties: object): ChatCompletionFunctionTool => ({
  type: "function",
  function: { name, description, parameters: { type: "object", properties, required: Object.keys(properties) } },
});

const DESCRIPTIONS = [
  describe("get_order_status", "The status of one of the customer's orders.", { order_id: { type: "string" } }),
  describe("refund", "Returns money for one of the customer's orders.", {
    order_id: { type: "string" },
    amount: { type: "number" },
    reason: { type: "string" },
  }),
];

function parameters(json: string): Refund | undefined {
  try {
    const value = JSON.parse(json);
    return value?.constructor === Object ? value : undefined;
  } catch {
    return undefined;
  }
}

export function createTools(client: Client, orders: Orders): Tools {
  const status = gateTool(client, "get_order_status", async ({ order_id }: Refund, _: Trusted) => {
    const { status, paid, refundable } = (await orders.find(order_id)) ?? {};
    return { status, paid, refundable };
  });
  const refund = gateTool(client, "refund", (params: Refund, _: Trusted) => orders.refund(params));

  return {
    descriptions: DESCRIPTIONS,
    orderIds: async (telegramId) => (await orders.ofCustomer(telegramId)).map(({ id }) => id),
    async call(name, json, { telegramId, words }): Promise<unknown> {
      const tool = name === "refund" ? refund : name === "get_order_status" ? status : undefined;
      const params = parameters(json);
      if (!tool || !params) return { error: "There is no such tool, or its arguments are not a JSON object." };
      const own = await orders.ofCustomer(telegramId);
      const refundable = own.find(({ id }) => id === params.order_id)?.refundable ?? 0;
      const trusted = { telegramId, orderIds: own.map(({ id }) => id), refundable };
      const { id: _id, ...answer } = await tool(params, trusted, { promptedBy: "user", source: words });
      return answer;
    },
    approvedRefunds: async () =>
      (await refund.runReleased()).map(({ params, context }) => ({ telegramId: context.telegramId, refund: params })),
  };
}
