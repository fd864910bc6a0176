import assert from "node:assert/strict";
import {
  consoleTests,
  createTable,
  employee,
  follow,
  press,
  putAll,
  runStatement,
  see,
  seePartitions,
  type,
} from "./rig.mjs";

const test = consoleTests();
const numbered = (pk, count) =>
  Array.from({ length: count }, (_, i) => employee(pk, `row${i + 1000}`).Item);

test("BETWEEN with one bound is open at the other end", async ({ page, open }) => {
  await open("query/EmployeeTable");
  await type(page, "pk is", "Employee#7");
  await page.getByLabel("Sort condition").selectOption("BETWEEN");
  await type(page, "and", "WORK#2025");
  await press(page, "Run");
  await seePartitions(page, [["Employee#7", 2]]);
  await type(page, "sk", "WORK#2025");
  await type(page, "and", "");
  await press(page, "Run");
  await seePartitions(page, [["Employee#7", 3]]);
});

test("a filter or a projection takes any name, and a value any placeholder", async ({
  page,
  db,
  open,
}) => {
  const order = (sk, S, N) =>
    employee("o", sk, {
      "ship-to": { S },
      名前: { S },
      "1月": { N },
      "a.b c": { L: [{ S }] },
      status: { S: "open" },
      total: { N },
    }).Item;
  await putAll(db, "EmployeeTable", [
    order("a", "Kyoto", "200"),
    order("b", "it's", "50"),
    order("c", "it's", "300"),
  ]);
  await open("query/EmployeeTable");
  await type(page, "pk is", "o");
  const example = await page.getByLabel("Filter").getAttribute("placeholder");
  for (const [filter, count] of [
    [example, 2],
    [`ship-to = 'Kyoto' OR #名前 = 'nobody'`, 1],
    [`begins_with(名前, 'it''s') and size("a.b c"[0]) between 1 and 4`, 2],
    ["1月>100", 2],
  ]) {
    await type(page, "Filter", filter);
    await press(page, "Run");
    await seePartitions(page, [["o", count]]);
  }
  await type(page, "Filter", "#ship-to = :key0");
  await type(page, "Projection", "名前, total");
  await press(page, "Add value");
  await type(page, "Name", ":key0");
  await type(page, "Value", "Kyoto");
  await press(page, "Run");
  await see(page, "1 item · 3 read");
  assert.deepEqual(await page.locator(".grid .value").allTextContents(), ["200", "Kyoto"]);
});

test("each of an index's sort attributes can be given", async ({ page, db, open }) => {
  const KeySchema = ["team", "year", "round"].map((AttributeName, i) => ({
    AttributeName,
    KeyType: i ? "RANGE" : "HASH",
  }));
  await createTable(
    db,
    "games",
    { id: "S", team: "S", year: "N", round: "S" },
    {
      GlobalSecondaryIndexes: [
        { IndexName: "byTeam", KeySchema, Projection: { ProjectionType: "ALL" } },
      ],
    },
  );
  const game = (N, S) => ({ id: { S: N + S }, team: { S: "red" }, year: { N }, round: { S } });
  await putAll(db, "games", [
    game("1", "final"),
    game("1", "semi1"),
    game("1", "semi2"),
    game("2", "semi1"),
  ]);
  for (const [view, year, round, verb] of [
    ["items", /^year is/, "round begins with", "Find"],
    ["query", "year", "round", "Run"],
  ]) {
    await open(`${view}/games?index=byTeam`);
    await type(page, year, "1");
    await type(page, round, "semi");
    await type(page, "team is", "red");
    if (view === "query") await page.getByLabel("Condition on round").selectOption("begins_with");
    await press(page, verb);
    await seePartitions(page, [["red", 2]]);
    await page.goto("about:blank");
  }
});

test("number keys are in order, and long keys are shown whole", async ({ page, db, open }) => {
  const numbers = ["-10", "-2", "-1.5", "0.25", "0.5", "9".repeat(37) + "1", "9".repeat(37) + "2"];
  const texts = ["a", "b"].map((middle) => "x".repeat(200) + middle + "y".repeat(200));
  for (const [table, type, keys] of [
    ["numbers", "N", numbers],
    ["texts", "S", texts],
  ]) {
    await createTable(db, table, { pk: type });
    await putAll(
      db,
      table,
      [...keys].map((key) => ({ pk: { [String(type)]: key } })),
    );
    await open(`items/${table}`);
    await seePartitions(
      page,
      [...keys].map((key) => [key, 1]),
    );
  }
  const clipped = (values) => values.some((value) => value.scrollWidth > value.clientWidth);
  assert.equal(await page.locator(".value").evaluateAll(clipped), false);
});

test("a full last page leads to no empty one", async ({ page, db, open }) => {
  await putAll(db, "EmployeeTable", numbered("full", 100));
  await open("items/EmployeeTable?partition=full");
  await seePartitions(page, [["full", 100]]);
  assert.equal(await page.getByRole("button", { name: "Next" }).count(), 0);
});

test("a query and its page outlast Back and a reload, and can be shared", async ({
  page,
  db,
  open,
  newPage,
}) => {
  await putAll(db, "EmployeeTable", numbered("many", 9));
  await open("query/EmployeeTable");
  await type(page, "pk is", "many");
  await type(page, "Filter", "sk2 <> :other");
  await press(page, "Add value");
  await type(page, "Name", ":other");
  await type(page, "Limit", "3");
  await press(page, "Run");
  for (const text of ["row1003", "row1006"]) {
    await press(page, "Next");
    await see(page, text);
  }
  const link = page.url();
  await follow(page, "Schema");
  await see(page, "On demand");
  await page.goBack();
  await see(page, "Page 3");
  await page.reload();
  await press(page, "Previous");
  await see(page, "row1003");

  const other = await newPage();
  await other.goto(link);
  await see(other, "row1006");
  assert.equal(await other.getByLabel("Filter").inputValue(), "sk2 <> :other");
  assert.ok(await other.getByRole("button", { name: "Next", exact: true }).isDisabled());
  await press(other, "First page");
  await see(other, "row1000");
});

test("a SELECT outlasts a reload, and its long values and wide items can be opened", async ({
  page,
  db,
  open,
}) => {
  const wide = Object.fromEntries(Array.from({ length: 30 }, (_, i) => [`a${i}`, { S: `v${i}` }]));
  const long = `${"x".repeat(300)}middle${"y".repeat(300)}`;
  await db.call("PutItem", employee("wide", "1", { ...wide, a0: { S: long } }));
  await open("partiql");
  await runStatement(page, "SELECT * FROM EmployeeTable WHERE pk = 'wide'");
  await see(page, "16 more");
  await page.reload();
  await press(page, "Open item 1");
  await see(page.getByRole("dialog"), long);
  assert.equal(await page.getByRole("term").count(), 32);
});
