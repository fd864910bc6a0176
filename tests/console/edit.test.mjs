import assert from "node:assert/strict";
import {
  assertOnScreen,
  closed,
  consoleTests,
  putAll,
  runStatement,
  employee,
  follow,
  press,
  see,
  seePartitions,
  stored,
  type,
} from "./rig.mjs";

const test = consoleTests();
const DIGITS = "12345678901234567890.123456789012345678";

test("an item of every type can be added, with no digit lost", async ({ page, db, open }) => {
  const attributes = {
    N: [DIGITS, DIGITS],
    B: ["AQID", "AQID"],
    BOOL: ["true", true],
    NULL: [undefined, true],
    L: [`[{"N": "${DIGITS}"}]`, [{ N: DIGITS }]],
    M: ['{"a": {"S": ""}}', { a: { S: "" } }],
    SS: ['["a"]', ["a"]],
    NS: [`["${DIGITS}"]`, [DIGITS]],
    BS: ['["AQ=="]', ["AQ=="]],
  };
  await open("items/EmployeeTable");
  await press(page, "Add item");
  await type(page, "pk", "new");
  await type(page, "sk", "all");
  for (const [name, [text]] of Object.entries(attributes)) {
    await press(page, "Add attribute");
    await page.keyboard.type(name);
    await page.getByLabel("Type").last().selectOption(name);
    if (text) await type(page, "Value", String(text));
  }
  await press(page, "Save");
  await see(page, DIGITS);
  await see(page, "11 items");
  const values = Object.entries(attributes).map(([name, [, data]]) => [name, { [name]: data }]);
  assert.deepEqual(
    await stored(db, "new", "all"),
    employee("new", "all", Object.fromEntries(values)).Item,
  );
});

test("an edit leaves every other attribute exactly as it was", async ({ page, db, open }) => {
  const odd = JSON.parse(
    `{"__proto__": {"S": "a\\r\\nb"}, "constructor": {"N": "${DIGITS}"}, "two\\nlines": {"S": "\\n x"}}`,
  );
  await db.call("PutItem", employee("odd", "1", { ...odd, zz: { S: "old" } }));
  await open("items/EmployeeTable");
  await press(page, /Edit.*odd/);
  await type(page, "Value", "new");
  await press(page, "Edit as JSON");
  await press(page, "Edit as a form");
  await press(page, "Save");
  await closed(page);
  assert.deepEqual(
    await stored(db, "odd", "1"),
    employee("odd", "1", { ...odd, zz: { S: "new" } }).Item,
  );
});

test("a mistake is named and nothing typed is lost", async ({ page, db, open }) => {
  await open("items/EmployeeTable");
  await press(page, "Add item");
  await press(page, "Edit as JSON");
  for (const [json, complaint] of [
    ['{"pk": {"S": "a"}, "sk": {"S": "b"}, "n": {"N": 1}}', "Write each number in quotes"],
    ['{"pk": {"S": "a"}}', "The item lacks sk."],
    ['{"pk": {"S": "DEPARTMENT"}, "sk": {"S": "D01"}}', "There is already an item"],
  ]) {
    await type(page, "DynamoDB JSON", json);
    await press(page, "Save");
    await see(page, complaint);
    assert.equal(await page.getByLabel("DynamoDB JSON").inputValue(), json);
  }
  assert.deepEqual((await stored(db, "DEPARTMENT", "D01")).name, { S: "開発部" });
});

test("a changed key moves the item, or copies it", async ({ page, db, open }) => {
  await open("items/EmployeeTable?partition=DEPARTMENT");
  await press(page, /Edit.*D01/);
  await type(page, "sk", "D03");
  await press(page, "Save");
  await press(page, /Edit.*D03/);
  await type(page, "sk", "D04");
  await page.getByLabel("Save as a copy").check();
  await press(page, "Save");
  await seePartitions(page, [["DEPARTMENT", 3]]);
  assert.equal(await stored(db, "DEPARTMENT", "D01"), undefined);
  assert.deepEqual((await stored(db, "DEPARTMENT", "D04")).name, { S: "開発部" });
});

test("an item is deleted, from an index too, only once that is confirmed", async ({
  page,
  db,
  open,
}) => {
  await open("items/EmployeeTable?index=DepartmentIndex");
  await press(page, /Delete.*Employee#9/);
  await press(page, "Cancel");
  assert.ok(await stored(db, "Employee#9", "INFO"));
  await press(page, /Delete.*Employee#9/);
  await press(page, "Delete");
  await seePartitions(page, [["D01", 2]]);
  assert.equal(await stored(db, "Employee#9", "INFO"), undefined);
});

test("markup in names, keys and values stays text in every view", async ({ page, db, open }) => {
  const markup = `</textarea>"'><img id=planted src=x><b id=planted>`;
  const stays = async () => {
    await see(page, "<b id=planted>");
    assert.equal(await page.locator("#planted").count(), 0);
  };
  await open("stream/EmployeeTable");
  await press(page, "Turn on a stream");
  await see(page, "No records yet");
  const put = employee(markup, markup, { [markup]: { S: markup } });
  await db.call("PutItem", put);
  await db.call("PutItem", { ...put, ConditionExpression: "attribute_not_exists(pk)" });
  await stays();
  await follow(page, "Items");
  await follow(page, /planted/);
  await seePartitions(page, [[markup, 1]]);
  await press(page, /Edit/);
  await page.getByRole("dialog").waitFor();
  await stays();
  await press(page, "Cancel");
  await follow(page, "Requests");
  await see(page, "ConditionalCheckFailedException");
  await stays();
});

const DEPARTMENT = { TableName: "EmployeeTable", Key: employee("DEPARTMENT", "D01").Item };

test("plain JSON is taken as a seed file's is, in the form or at once", async ({
  page,
  db,
  open,
}) => {
  await open("items/EmployeeTable");
  for (const sk of ["FORM", "JSON"]) {
    await press(page, "Add item");
    await press(page, "Edit as JSON");
    const json = `{"pk":"USER#9","sk":"${sk}","name":"Alice","n":${DIGITS},"m":{"S":[true,null,1]}}`;
    await type(page, "DynamoDB JSON", json);
    if (sk === "FORM") await press(page, "Edit as a form");
    await press(page, "Save");
    await closed(page);
    const m = { M: { S: { L: [{ BOOL: true }, { NULL: true }, { N: "1" }] } } };
    const rest = { name: { S: "Alice" }, n: { N: DIGITS }, m };
    assert.deepEqual(await stored(db, "USER#9", sk), employee("USER#9", sk, rest).Item);
  }
});

test("an error in a value names its attribute", async ({ page, open }) => {
  await open("items/EmployeeTable");
  await press(page, /Edit.*D01/);
  await press(page, "Edit as JSON");
  for (const [rest, complaint] of [
    ['"name": "Alice"', "name: In DynamoDB JSON each value has one type"],
    ['"home": {"M": {"tags": {"L": [{"S": 1}]}}}', "home.tags[0]: Write a string in quotes"],
    ['"age": {"N": "old"}', /^age: .*numeric/],
    ['"tags": {"SS": ["a", "a"]}', /^tags: .*duplicates/],
    ['"photo": {"B": "?"}', /^photo: /],
  ]) {
    await type(page, "DynamoDB JSON", `{"pk": {"S": "DEPARTMENT"}, "sk": {"S": "D01"}, ${rest}}`);
    await press(page, "Save");
    await see(page.getByRole("alert"), complaint);
  }
});

test("saving warns of a client's write, and never undoes it", async ({ page, db, open }) => {
  await open("items/EmployeeTable");
  await press(page, /Edit.*D01/);
  await type(page, "Value", "Research");
  await db.call("UpdateItem", {
    ...DEPARTMENT,
    AttributeUpdates: { floor: { Value: { N: "3" } } },
  });
  await press(page, "Save");
  await see(page.getByRole("alert"), "has been changed since you opened it");
  await see(page.getByRole("alert"), "added floor 3");
  assert.equal((await stored(db, "DEPARTMENT", "D01")).name.S, "開発部");
  await press(page, "Apply my changes to it");
  await closed(page);
  const both = { floor: { N: "3" }, name: { S: "Research" } };
  assert.deepEqual(await stored(db, "DEPARTMENT", "D01"), { ...DEPARTMENT.Key, ...both });

  await page.getByRole("cell", { name: "Research" }).waitFor();
  await press(page, /Edit.*D01/);
  await type(page, "sk", "D09");
  await db.call("DeleteItem", DEPARTMENT);
  await press(page, "Save");
  await see(page.getByRole("alert"), "has been deleted since you opened it");
  assert.equal(await stored(db, "DEPARTMENT", "D09"), undefined);
  await press(page, "Add it again");
  await closed(page);
  assert.ok(await stored(db, "DEPARTMENT", "D09"));
});

test("a write that comes in the middle of a save is kept too", async ({ page, db, open }) => {
  await open("items/EmployeeTable");
  await press(page, /Edit.*D01/);
  await type(page, "Value", "Mine");
  await page.route(/console$/, async (route) => {
    if (route.request().headers()["x-amz-target"] === "UpdateItem")
      await db.call("PutItem", employee("DEPARTMENT", "D01", { name: { S: "Theirs" } }));
    await route.continue();
  });
  await press(page, "Save");
  await see(page.getByRole("alert"), "has been changed since you opened it");
  assert.equal((await stored(db, "DEPARTMENT", "D01")).name.S, "Theirs");
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("an edited string keeps its line breaks, and Enter in a key saves", async ({
  page,
  db,
  open,
}) => {
  await db.call("PutItem", employee("odd", "1", { a: { S: "1\r\n2" }, b: { S: "1\r\n2\n3" } }));
  await open("items/EmployeeTable?partition=odd");
  await press(page, /Edit.*odd/);
  await see(page, "Its line breaks are mixed");
  for (const value of await page.getByLabel("Value").all())
    await value.fill((await value.inputValue()).replace("1", "one"));
  await type(page, "sk", "2\n");
  await press(page, "Save");
  await see(page, "sk: This key has a line break");
  await type(page, "sk", "2");
  await page.keyboard.press("Enter");
  await closed(page);
  const edited = { a: { S: "one\r\n2" }, b: { S: "one\r\n2\n3" } };
  assert.deepEqual(await stored(db, "odd", "2"), employee("odd", "2", edited).Item);
});

test("a double click, a held key or a link never repeats a write", async ({
  page,
  db,
  server,
  open,
}) => {
  const count = async () => (await stored(db, "a", "b")).n.N;
  await db.call("PutItem", employee("a", "b", { n: { N: "0" } }));
  await open("partiql");
  await type(page, "Statement", "UPDATE EmployeeTable SET n = n + 1 WHERE pk = 'a' AND sk = 'b'");
  await press(page, "Run");
  await see(page, "n 0 → 1");
  // The second half of a double click, which comes after the server has answered the first.
  await page.getByRole("button", { name: "Run" }).dispatchEvent("click", { detail: 2 });
  await page.locator("form:not([aria-busy])").waitFor();
  assert.equal(await count(), "1");
  await page.getByLabel("Statement").focus();
  await page.keyboard.down("Control");
  await page.keyboard.down("Enter");
  await see(page, "n 1 → 2");
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await page.keyboard.up("Control");
  await page.locator("form:not([aria-busy])").waitFor();
  await page.reload();
  assert.match(await page.getByLabel("Statement").inputValue(), /^UPDATE/);
  await open("items/user_table");
  await see(page, "山田 陽菜");
  // A comment ends only at a line feed.
  const disguised = "--\u2028select\nDELETE FROM EmployeeTable WHERE pk = 'a' AND sk = 'b'";
  await open(`partiql?statement=${encodeURIComponent(disguised)}`);
  assert.match(await page.getByLabel("Statement").inputValue(), /DELETE/);
  await runStatement(page, "/* two\nlines */ SELECT n FROM EmployeeTable WHERE pk = 'a'");
  await see(page, "1 item");
  assert.equal(await count(), "2");

  const databases = async () => (await server.control("GET", "/databases")).databases.length;
  const before = await databases();
  await open("database");
  await page.getByRole("button", { name: "Fork" }).dblclick();
  await see(page, `a fork of ${db.name}.`);
  assert.equal(await databases(), before + 1);
});

test("a dialog closes when its view is left", async ({ page, open }) => {
  await open("items/user_table");
  await follow(page, "EmployeeTable");
  await press(page, /Delete.*D01/);
  await page.getByRole("dialog").waitFor();
  await page.goBack();
  await closed(page);
  await see(page, "山田 陽菜");
});

test("on a phone, buttons, errors and confirmations are on the screen", async ({
  page,
  db,
  open,
}) => {
  await page.setViewportSize({ width: 360, height: 640 });
  const wide = Object.fromEntries(Array.from({ length: 20 }, (_, i) => [`a${i}`, { N: "1" }]));
  await putAll(
    db,
    "EmployeeTable",
    Array.from({ length: 40 }, (_, i) => employee("z", `${i + 10}`, wide).Item),
  );
  await open("items/EmployeeTable?partition=z");
  await press(page, /Edit.*"49"/);
  await assertOnScreen(page, page.getByRole("button", { name: "Remove" }).first());
  await page.getByLabel("Value").first().fill("one");
  await page.keyboard.press("Control+Enter");
  await assertOnScreen(page, page.getByRole("alert"));
  await page.getByLabel("Value").first().fill("2");
  await page.keyboard.press("Control+Enter");
  await assertOnScreen(page, page.getByText('Saved {pk: "z", sk: "49"}.'));

  await open("database");
  await type(page, "Faults document", "{");
  await page.keyboard.press("Control+Enter");
  await assertOnScreen(page, page.getByRole("alert"));
  await open("query/EmployeeTable");
  await type(page, "pk is", "z");
  await type(page, "Filter", "a0 >");
  await page.keyboard.press("Enter");
  await assertOnScreen(page, page.getByRole("alert").getByText("Syntax error"));
});
