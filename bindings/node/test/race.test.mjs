import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { DynamoDBClient, GetItemCommand } from "@aws-sdk/client-dynamodb";
import { useDatabase } from "dynaloop/node-test";

import { load, orderIds, putOrder } from "./orders.cjs";

describe("interleave", () => {
  const db = useDatabase({ load, env: true });
  const own = new DynamoDBClient({});

  const get = async (client, id) =>
    (await client.send(new GetItemCommand({ TableName: "orders", Key: { id: { S: id } } }))).Item;
  const count = async ({ client }) => Number((await get(client, "counter"))?.n.N ?? 0);
  const increment = async ({ client }) =>
    client.send(putOrder("counter", { n: { N: String((await count({ client })) + 1) } }));
  const check = async (fork) => assert.equal(await count(fork), 2);

  test("a lost update rejects with what the check threw, and a token that replays it", async () => {
    const error = await db.interleave(increment, increment, { check }).catch((thrown) => thrown);
    assert.ok(error instanceof assert.AssertionError);
    for (const text of [error.message, error.stack]) {
      assert.match(text, /failed in run 2[^]*2 {2}increment \(b\) {2}GetItem/);
    }
    const [, replay] = /token "(.*)"/.exec(error.message);
    await assert.rejects(db.interleave(increment, increment, { check, replay }), /in run 1/);
    assert.deepEqual(await orderIds(db.client), ["seeded"]);
  });

  test("a check that returns false fails, and a generator is refused", async () => {
    const isTwo = async (fork) => (await count(fork)) === 2;
    await assert.rejects(
      db.interleave(increment, increment, { check: isTwo }),
      /returned false[^]*failed in run 2/,
    );
    async function* lazy(fork) {
      yield increment(fork);
    }
    await assert.rejects(db.interleave(increment, lazy), /no generator/);
  });

  test("the application's own client is held too", async () => {
    const work = () => increment({ client: own });
    await assert.rejects(db.interleave(work, work, { check }), /The check failed in run 2/);
  });

  test("requests that one function sends at once are ordered against each other", async () => {
    const seen = new Set();
    async function read() {
      const items = await Promise.all([get(own, "x"), get(own, "y")]);
      seen.add(items.map((item) => item?.id.S ?? "-").join(""));
    }
    async function write({ client }) {
      for (const id of ["y", "x"]) await client.send(putOrder(id));
    }
    assert.equal((await db.interleave(read, write)).finished, true);
    assert.deepEqual([...seen].sort(), ["--", "-y", "x-", "xy"]);
  });

  test("a retry is a request of its own, under the database's faults", async () => {
    db.setFaults({ rules: [{ operation: "PutItem", error: "InternalServerError", times: 1 }] });
    await assert.rejects(
      db.interleave(increment, { check }),
      /InternalServerError \(fault rule 1\)\n.*PutItem.*added/,
    );
  });

  test("a search that is cut short says so", async (t) => {
    const warn = t.mock.method(console, "warn", () => {});
    const result = await db.interleave(increment, increment, { maxRuns: 2 });
    assert.deepEqual(result, { runs: 2, finished: false });
    assert.match(warn.mock.calls[0].arguments[0], /stopped after 2 runs/);
  });

  test("a hang, a different replay and bad arguments get clear errors", async () => {
    const stuck = () => new Promise(() => {});
    await assert.rejects(db.interleave(stuck, { timeoutMs: 20 }), /stuck hangs: for 0.02 s/);
    let calls = 0;
    const moody = ({ client }) => (calls++ ? count({ client }) : client.send(putOrder("counter")));
    await assert.rejects(db.interleave(increment, moody), /moody behaved differently/);
    // @ts-expect-error It is a result, not a function.
    await assert.rejects(db.interleave(increment, Promise.resolve()), /not yet called/);
    // @ts-expect-error It is misspelt.
    await assert.rejects(db.interleave(increment, { maxRun: 1 }), /maxRuns/);
    const rude = () => Promise.reject("no");
    await assert.rejects(db.interleave(rude), /no\n\nrude failed in run 1/);
    await assert.rejects(db.interleave(rude, stuck, { timeoutMs: 20 }), { cause: "no" });
  });

  let forgotten;
  test("a race that is not awaited...", () => {
    const late = () => db.client.send(putOrder("late"));
    forgotten = assert.rejects(db.interleave(increment, late), /outlived its test|has ended/);
  });

  test("...does not take the next test's requests", async () => {
    await db.client.send(putOrder("mine"));
    await forgotten;
    assert.deepEqual(await orderIds(db.client), ["mine", "seeded"]);
  });
});
