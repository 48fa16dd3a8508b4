// The shop's own systems, here two files. Put your database and your payment provider behind these three functions.
import { appendFile, readFile } from "node:fs/promises";
import { loadSettings } from "replywall/settings";
import { z } from "zod";

const orderSchema = z.object({
  id: z.union([z.string().min(1), z.int()]).transform(String),
  telegramId: z.int(),
  status: z.string(),
  paid: z.number().nonnegative(),
});

export type Order = z.output<typeof orderSchema> & { refundable: number };

export interface Refund {
  order_id: string;
  amount: number;
  reason: string;
}

export interface Orders {
  ofCustomer(telegramId: number): Promise<Order[]>;
  find(id: string): Promise<Order | undefined>;
  /** Throws if less than that is left to refund, which puts the call in front of a person. */
  refund(refund: Refund): Promise<void>;
}

export async function openOrders(ordersFile: string, refundsFile: string): Promise<Orders> {
  const orders = await loadSettings(ordersFile, z.array(orderSchema));
  const ledger = await readFile(refundsFile, "utf8").catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return "";
    throw error;
  });
  const refunded = new Map<string, number>();
  const count = ({ order_id, amount }: Refund): unknown =>
    refunded.set(order_id, (refunded.get(order_id) ?? 0) + amount);
  for (const line of ledger.split("\n")) if (line.trim()) count(JSON.parse(line));

  const where = (wanted: (order: z.output<typeof orderSchema>) => boolean): Order[] =>
    orders.filter(wanted).map((order) => ({
      ...order,
      refundable: Math.round((order.paid - (refunded.get(order.id) ?? 0)) * 100) / 100,
    }));

  return {
    ofCustomer: async (telegramId) => where((order) => order.telegramId === telegramId),
    find: async (id) => where((order) => order.id === id)[0],
    async refund(refund): Promise<void> {
      // Two requests can each be within the paid sum when they are made, and together exceed it.
      if (refund.amount > (where(({ id }) => id === refund.order_id)[0]?.refundable ?? 0))
        throw new Error("The refund exceeds what is left of the paid sum.");
      count(refund);
      await appendFile(refundsFile, `${JSON.stringify({ ...refund, at: new Date() })}\n`);
    },
  };
}
