import assert from "node:assert/strict";
import { consoleTests, createTable, see, seeNo, STAFF, startServer, streamOf } from "./rig.mjs";

const test = consoleTests();

/** Each gives the database that then has the name, and what the page says of it. */
const RENEWALS = {
  "a reset": async ({ db }) => {
    await db.control("POST", "/reset");
    return [db, "This database is a new one"];
  },
  "a drop and reuse": async ({ db }) => {
    await db.control("DELETE", "");
    return [db, "This database is a new one"];
  },
  "a restart": async ({ t, db }, relay) => {
    const server = await startServer(STAFF);
    t.after(server.stop);
    relay.leadTo(server);
    return [server.database(db.name), "dynaloop was restarted"];
  },
};

// With the clock frozen at one time, a new stream has the ARN of the old.
async function writeEvents(db, ...keys) {
  await db.control("POST", "/clock", { now: 2_000_000_000, frozen: true });
  await createTable(db, "events", { pk: "S" }, streamOf("KEYS_ONLY"));
  for (const S of keys) await db.call("PutItem", { TableName: "events", Item: { pk: { S } } });
}

for (const [event, renew] of Object.entries(RENEWALS)) {
  test(`after ${event}, each view says so and shows only the new database`, async (rig) => {
    const { t, page, db, openByRelay } = rig;
    await writeEvents(db, "old-1", "old-2", "old-3");
    await db.control("PUT", "/faults", { rules: [{ operation: "Scan", delayMs: 1 }] });
    const relay = await openByRelay("requests?search=PutItem");
    const [requests, stream, faults] = [page, await rig.newPage(), await rig.newPage()];
    await stream.goto(`${relay.url}/_dynaloop/#/${db.name}/stream/events`);
    await faults.goto(`${relay.url}/_dynaloop/#/${db.name}/database`);
    await requests.getByRole("listitem").nth(2).waitFor();
    await see(stream, "old-3");
    await see(faults, "Rule 1 has fired");
    await stream.getByRole("button", { name: "Pause" }).click();

    const [renewed, news] = await renew({ t, db }, relay);
    await writeEvents(renewed, "new-1");
    for (const each of [requests, stream, faults]) await see(each, news);
    await see(stream, "new-1");
    assert.equal(await stream.getByRole("listitem").count(), 1);
    await requests.getByRole("listitem").nth(1).waitFor({ state: "detached" });
    await requests.getByRole("listitem").locator("summary").click();
    await see(requests, "new-1");
    await seeNo(faults, "Rule 1 has fired");
    assert.equal(await faults.getByLabel("Faults document").inputValue(), "{}");
  });
}

test("a loss of the network is reported while it lasts, and doubles no row", async ({
  page,
  db,
  server,
  openByRelay,
}) => {
  await db.call("ListTables", {});
  const relay = await openByRelay("requests");
  await see(page, "ListTables");
  relay.leadTo(undefined);
  await see(page, /Is dynaloop still running.*may be out of date/);
  await db.call("DescribeLimits", {});
  relay.leadTo(server);
  await see(page, "DescribeLimits");
  await seeNo(page, "Is dynaloop still running");
  assert.equal(await page.getByRole("listitem").count(), 2);
  assert.equal(await page.getByText("new one").count(), 0);
});
