// Browsing a table, or the same data through one of its indexes.

import { form } from "./actions.js";
import { button, counted, emptyState, explanation, field, h, refill, textInput } from "./dom.js";
import { Editor } from "./editor.js";
import { equalities, Placeholders } from "./expressions.js";
import { Pager, SCREEN_ITEMS } from "./pager.js";
import { go, hrefHere } from "./route.js";
import { namesOf, optionsFor, sourcesOf } from "./sources.js";
import { itemLiteral, pick } from "./values.js";

/** @import { Database, Json } from "./api.js" */
/** @import { KeyAttribute, Source } from "./sources.js" */
/** @import { View } from "./views.js" */

/** @type {Record<string, string>} The last sort key there can be. */
const LAST_SORT_KEY = {
  S: "\u{10FFFF}".repeat(256),
  N: `9.${"9".repeat(37)}e125`,
  B: btoa("\xff".repeat(1024)),
};

/**
 * @param {Source} source
 * @param {Json} page
 */
function cursorAfterPartition({ partition, sort }, { Items, LastEvaluatedKey }) {
  if (
    sort.length !== 1 ||
    itemLiteral(pick(Items[0], partition)) !== itemLiteral(pick(LastEvaluatedKey, partition))
  )
    return;
  const [{ name, type }] = sort;
  return { ...LastEvaluatedKey, [name]: { [type]: LAST_SORT_KEY[type] } };
}

/**
 * @param {Source} source
 * @param {boolean} chosen
 */
function sourceLink(source, chosen) {
  const { index, kind, partition, sort, description } = source;
  return h(
    "a",
    { href: hrefHere(optionsFor(source)), "aria-current": chosen && "true", title: kind },
    h("strong", {}, index ?? "Table"),
    h("span", { class: "muted" }, ` ${counted(description.ItemCount, "item")}`),
    h("code", {}, [namesOf(partition), namesOf(sort)].filter(Boolean).join(" / ")),
  );
}

/** @type {Record<string, string>} */
const OPERATOR_WORDS = { "=": "is", ">=": "is at least", begins_with: "begins with" };

/**
 * The last sort attribute that is given is a prefix or a least number. Those before it are exact.
 * @param {KeyAttribute} attribute
 * @param {string[]} later The texts for the attributes after it.
 */
const sortOperator = ({ type }, later) =>
  later.some(Boolean) ? "=" : type === "N" ? ">=" : "begins_with";

/**
 * @param {Source} source
 * @param {string[]} partition
 * @param {string[]} sort
 * @returns {Json}
 */
function keyCondition(source, partition, sort) {
  const onSort = source.sort.flatMap((attribute, i) => {
    const operator = sortOperator(attribute, sort.slice(i + 1));
    return sort[i] ? [{ attribute, operator, operands: [sort[i]] }] : [];
  });
  const placeholders = new Placeholders();
  const clauses = [...equalities(source.partition, partition), ...onSort];
  return { KeyConditionExpression: placeholders.keyCondition(clauses), ...placeholders.members() };
}

/**
 * @param {Source} source
 * @param {string[]} partition
 * @param {string[]} sort
 * @param {HTMLElement} adder
 */
function toolbar(source, partition, sort, adder) {
  const inputs = source.partition.map((_, i) => textInput({ value: partition[i], required: true }));
  const sortInputs = source.sort.map((_, i) => textInput({ value: sort[i] }));
  const sortTexts = () => sortInputs.map(({ value }) => value);
  const sortFields = sortInputs.map((input) => field("", input));
  const label = () =>
    source.sort.forEach((attribute, i) => {
      const operator = sortOperator(attribute, sortTexts().slice(i + 1));
      sortFields[i].children[0].textContent = `${attribute.name} ${OPERATOR_WORDS[operator]}`;
    });
  label();
  const narrow = () =>
    go(
      hrefHere([
        ...optionsFor(source),
        ...inputs.map(({ value }) => ["partition", value]),
        ...(sortTexts().some(Boolean) ? sortTexts().map((text) => ["sort", text]) : []),
      ]),
    );
  return form(
    narrow,
    h(
      "div",
      { class: "row", oninput: label },
      source.partition.map(({ name }, i) => field(`${name} is`, inputs[i])),
      sortFields,
      h("button", {}, "Find"),
      partition.length > 0 &&
        h("a", { class: "button", href: hrefHere(optionsFor(source)) }, "Show all"),
      h("span", { class: "grow" }),
      adder,
    ),
  );
}

/**
 * @param {Source} source
 * @param {Json} reply
 */
function emptySource({ index, key }, reply) {
  if (!index)
    return emptyState(
      "This table is empty",
      h("p", {}, "Add an item here, or write one with any SDK."),
    );
  return emptyState(
    "This index is empty",
    h("p", {}, `It holds only items that have ${namesOf(key)}.`),
    explanation(reply.explanation),
  );
}

/**
 * @param {Database} db
 * @param {Json} table
 * @param {URLSearchParams} options
 * @returns {View}
 */
export function itemsView(db, table, options) {
  const sources = sourcesOf(table);
  const source = sources.find(({ index }) => index === options.get("index")) ?? sources[0];
  const narrowed = options.getAll("partition").length === source.partition.length;
  const [partition, sort] = ["partition", "sort"].map((name) =>
    narrowed ? options.getAll(name) : [],
  );

  const editor = new Editor(db, sources);
  const known = source.partition
    .slice(0, partition.length)
    .map(({ name, type }, i) => [name, { [type]: partition[i] }]);
  const adder = button("Add item", () => editor.add(Object.fromEntries(known)), {
    class: "primary",
  });

  const request = {
    TableName: table.TableName,
    IndexName: source.index,
    Limit: SCREEN_ITEMS,
    ...(narrowed && keyCondition(source, partition, sort)),
  };
  const pager = new Pager({
    fetch: (ExclusiveStartKey, extra) =>
      db.call(narrowed ? "Query" : "Scan", { ...request, ExclusiveStartKey, ...extra }),
    layout: editor.layout(source),
    skip: narrowed ? undefined : (page) => cursorAfterPartition(source, page),
    empty: (reply) => !narrowed && emptySource(source, reply),
  });

  const switcher = h("nav", { class: "sources", "aria-label": "Table and indexes" });
  return {
    parts: [switcher, toolbar(source, partition, sort, adder), pager.element],
    follow: ({ table: now, written }) => {
      refill(switcher, now, () =>
        sourcesOf(now).map((each) => sourceLink(each, each.index === source.index)),
      );
      return pager.follow(written);
    },
  };
}
