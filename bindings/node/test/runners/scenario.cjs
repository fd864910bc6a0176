// What useDatabase({ load, env: true }) must do under every runner.
const assert = require("node:assert");

const { DynamoDBClient } = require("@aws-sdk/client-dynamodb");

const { orderIds, putOrder, putOverTheSeed } = require("../orders.cjs");

exports.describeScenario = ({ db, test, beforeAll, afterAll, withFakeTimers }) => {
  // As an application makes one: once, on import, from the environment.
  const ownClient = new DynamoDBClient();
  const assertOrders = async (client, ids) => assert.equal(String(await orderIds(client)), ids);

  beforeAll(async () => {
    await db.client.send(putOrder("before all"));
    db.setFaults({ rules: [{ operation: "PutItem", delayMs: 1 }] });
  });
  afterAll(() => ownClient.destroy());

  for (const id of ["first", "second"]) {
    test(`the ${id} test sees the set-up and only its own writes`, async () => {
      await ownClient.send(putOrder(id));
      await assertOrders(db.client, `before all,${id},seeded`);
      assert.equal(String(db.firedCounts()), "1");
      db.setFaults({ rules: [{ operation: "PutItem", error: "InternalServerError" }] });
    });
  }

  test("a request, even a delayed one, does not wait for fake timers", () =>
    withFakeTimers(async () => {
      db.setFaults({ rules: [{ delayMs: 5 }] });
      await assertOrders(db.client, "before all,seeded");
    }));

  test("fails on purpose", () => db.client.send(putOverTheSeed()));
};
