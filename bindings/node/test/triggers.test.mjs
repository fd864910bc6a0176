import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import { useDatabase } from "dynaloop/node-test";

import { putOrder } from "./orders.cjs";

const db = useDatabase({
  load: [path.join(import.meta.dirname, "../../../tests/scenarios/template.yaml")],
});
/** @type {import("dynaloop").TriggerSettings} */
const settings = { table: "orders", FunctionResponseTypes: ["ReportBatchItemFailures"] };

test("a handler with a callback is awaited, and gets Lambda's context", async () => {
  const seen = [];
  const handler = ({ Records }, context, callback) => {
    seen.push([Records.length, context.functionName, context.memoryLimitInMB]);
    const itemIdentifier = Records[1]?.dynamodb.SequenceNumber;
    setImmediate(callback, null, { batchItemFailures: itemIdentifier && [{ itemIdentifier }] });
  };
  db.trigger("Totals", handler, settings);
  await db.client.send(putOrder("a"));
  await db.client.send(putOrder("b"));
  await db.drain();
  assert.deepEqual(seen, [
    [2, "Totals", "128"],
    [1, "Totals", "128"],
  ]);
});

test("an earlier test's handler is gone, and an error arrives as it was thrown", async () => {
  const error = new RangeError("no price");
  db.trigger("Other", () => Promise.reject(error), settings);
  await db.client.send(putOrder("a"));
  await assert.rejects(db.drain(), (thrown) => thrown === error);
  assert.throws(() => db.triggerStatus("Totals"), /no trigger for a function Totals/);
});

test("a misspelt option of drain is refused", async () => {
  // @ts-expect-error It is misspelt.
  await assert.rejects(db.drain({ as_role: true }), /unknown option "as_role"/);
});

test("two drains cannot overlap", async () => {
  db.trigger("Totals", () => db.drain(), settings);
  await db.client.send(putOrder("a"));
  await assert.rejects(db.drain(), /already being drained/);
});
