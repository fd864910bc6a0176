// A read's expressions, made from what was typed. Any name goes, since each gets a placeholder.

/** @import { Item, Json, Value } from "./api.js" */
/** @import { KeyAttribute } from "./sources.js" */

/**
 * @typedef {object} KeyClause
 * @property {KeyAttribute} attribute
 * @property {string} operator
 * @property {string[]} operands One or, for BETWEEN, two.
 */

const KEYWORD = /^(and|or|not|between|in)$/i;
const TOKEN = new RegExp(
  [
    /(?<kept>:\w+|\[\s*\d+\s*\]|\w+\s*\()/,
    /'(?<string>(?:[^']|'')*)'/,
    /"(?<quoted>(?:[^"]|"")*)"/,
    /(?<number>-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)(?![^\s,()[\]<>=!'":])/,
    /(?<bare>[^\s.,()[\]<>=!'":‘’“”]+)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);

/** @type {Map<string, Value>} */
const CONSTANTS = new Map([
  ["true", { BOOL: true }],
  ["false", { BOOL: false }],
  ["null", { NULL: true }],
]);

export class Placeholders {
  /** @type {Map<string, string>} */
  #names = new Map();
  /** @type {Map<string, Value>} */
  #values;
  #typed;

  /**
   * @param {Item} [values] The user's own.
   * @param {string} [typed] The user's expressions, whose placeholders no other may take.
   */
  constructor(values = {}, typed = "") {
    this.#values = new Map(Object.entries(values));
    this.#typed = new Set(typed.match(/:\w+/g));
  }

  /** @param {string} name */
  name(name) {
    const stem = `#${/^\w{1,40}$/.test(name) ? name : "name"}`;
    let placeholder = stem;
    for (let i = 2; (this.#names.get(placeholder) ?? name) !== name; i++) placeholder = stem + i;
    this.#names.set(placeholder, name);
    return placeholder;
  }

  /**
   * @param {Value} value
   * @param {string} stem
   */
  value(value, stem) {
    let i = 0;
    while (this.#values.has(stem + i) || this.#typed.has(stem + i)) i++;
    this.#values.set(stem + i, value);
    return stem + i;
  }

  /** @param {KeyClause[]} clauses */
  keyCondition(clauses) {
    const texts = clauses.map(({ attribute: { name, type }, operator, operands }) => {
      const values = operands.map((text) => this.value({ [type]: text }, ":key")).join(" AND ");
      return operator === "begins_with"
        ? `begins_with(${this.name(name)}, ${values})`
        : `${this.name(name)} ${operator} ${values}`;
    });
    return texts.join(" AND ");
  }

  /**
   * A filter or a projection, in which a name may be bare, "quoted" or after a #, and a value may be
   * written in place.
   * @param {string} text
   */
  expression(text) {
    const translated = text.trim().replace(TOKEN, (token, ...rest) => {
      const { string, quoted, number, bare } = rest.at(-1);
      if (string !== undefined) return this.value({ S: string.replaceAll("''", "'") }, ":value");
      if (quoted !== undefined) return this.name(quoted.replaceAll('""', '"'));
      if (number !== undefined) return this.value({ N: number }, ":value");
      if (bare === undefined || KEYWORD.test(bare)) return token;
      const constant = CONSTANTS.get(bare.toLowerCase());
      return constant ? this.value(constant, ":value") : this.name(bare.replace(/^#/, ""));
    });
    return translated || undefined;
  }

  /**
   * The request's members for all the placeholders so far. DynamoDB refuses an empty map of them.
   * @returns {Json}
   */
  members() {
    /** @param {Map<string, unknown>} map */
    const member = (map) => (map.size > 0 ? Object.fromEntries(map) : undefined);
    return {
      ExpressionAttributeNames: member(this.#names),
      ExpressionAttributeValues: member(this.#values),
    };
  }
}

/** @type {(attributes: KeyAttribute[], texts: string[]) => KeyClause[]} */
export const equalities = (attributes, texts) =>
  attributes.map((attribute, i) => ({ attribute, operator: "=", operands: [texts[i]] }));
