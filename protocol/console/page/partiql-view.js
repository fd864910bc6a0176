// Running a PartiQL statement.

import { form } from "./actions.js";
import { changeLine } from "./differences.js";
import { counted, errorState, explanation, h, submitButton } from "./dom.js";
import { grid } from "./grid.js";
import { same } from "./json.js";
import { Pager } from "./pager.js";
import { hrefHere, remember } from "./route.js";
import { refresh } from "./watch.js";

/** @import { Json } from "./api.js" */
/** @import { Read } from "./pager.js" */
/** @import { View } from "./views.js" */
/** @import { Sight } from "./watch.js" */

/** What was last typed, which outlasts a visit to another view. */
let draft = "";

/**
 * Only these are run again: for a link, for another page, or because the data has changed.
 * @param {string} statement
 */
const isSelect = (statement) =>
  /^[\s(]*select\b/i.test(statement.replace(/--[^\n]*|\/\*.*?\*\//gs, " "));

/** @param {Json} reply */
function writeOutcome({ writes, Items = [], ConsumedCapacity, explanation: why }) {
  const { before, after } = writes[0] ?? {};
  const deed = before && after ? "Updated" : after ? "Inserted" : "Deleted";
  const changed = !same(before, after);
  const facts = [
    changed ? `${deed} 1 item` : "No item was changed",
    ConsumedCapacity && counted(ConsumedCapacity.CapacityUnits, "capacity unit"),
  ];
  return [
    h(
      "div",
      { class: "card" },
      h("strong", { role: "status" }, facts.filter(Boolean).join(" · ")),
      changed && changeLine(before, after),
      explanation(why),
    ),
    Items.length > 0 && grid(Items, undefined, true),
  ];
}

/**
 * @param {Sight} sight
 * @param {URLSearchParams} options
 * @returns {View}
 */
export function partiqlView({ db, tables }, options) {
  /** @type {(Statement: string, extra?: Json) => Promise<Json>} */
  const execute = (Statement, extra) =>
    db.call("ExecuteStatement", { Statement, ReturnConsumedCapacity: "TOTAL", ...extra });
  /** @type {(statement: string) => Read} */
  const readOf = (statement) => ({
    fetch: (NextToken, extra) => execute(statement, { NextToken, ...extra }),
    costs: true,
  });

  const linked = options.get("statement") ?? "";
  const pager = new Pager(isSelect(linked) ? readOf(linked) : undefined);
  const text = h(
    "textarea",
    { rows: 4, spellcheck: "false", "aria-label": "Statement", required: true },
    linked || draft || `SELECT * FROM "${tables[0] ?? "table"}"`,
  );
  text.addEventListener("input", () => (draft = text.value));
  const run = async () => {
    const statement = text.value;
    remember(hrefHere([["statement", statement]]));
    if (isSelect(statement)) return void pager.start(readOf(statement));
    pager.replace(await execute(statement).then(writeOutcome, (error) => [errorState(error)]));
    refresh();
  };
  const hint =
    'Ctrl+Enter runs it. "table"."index" reads an index, and strings take \'single quotes\'.';
  const controls = form(
    run,
    text,
    h("div", { class: "row" }, submitButton("Run"), h("span", { class: "muted" }, hint)),
  );
  controls.className = "card";
  return {
    parts: [h("h1", {}, "PartiQL"), controls, pager.element],
    follow: ({ written }) => pager.follow(written),
  };
}
