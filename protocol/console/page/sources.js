// A table and its indexes, as the places that items can be read from.

/** @import { Json } from "./api.js" */

/** @typedef {{name: string, type: string}} KeyAttribute */

/**
 * @typedef {object} Source
 * @property {string | undefined} index Its name, unless it is the table itself.
 * @property {string} kind
 * @property {KeyAttribute[]} partition
 * @property {KeyAttribute[]} sort
 * @property {KeyAttribute[]} key Both of those.
 * @property {Json} description
 */

/** @type {Record<string, string>} */
export const TYPE_NAMES = {
  S: "String",
  N: "Number",
  B: "Binary",
  BOOL: "Boolean",
  NULL: "Null",
  L: "List",
  M: "Map",
  SS: "String set",
  NS: "Number set",
  BS: "Binary set",
};

/**
 * The table comes first.
 * @param {Json} table What DescribeTable says.
 * @returns {Source[]}
 */
export function sourcesOf(table) {
  const types = new Map(
    table.AttributeDefinitions.map((/** @type {Json} */ each) => [
      each.AttributeName,
      each.AttributeType,
    ]),
  );
  /** @type {(description: Json, keyType: string) => KeyAttribute[]} */
  const keyPart = (description, keyType) =>
    description.KeySchema.filter((/** @type {Json} */ each) => each.KeyType === keyType).map(
      (/** @type {Json} */ { AttributeName: name }) => ({ name, type: types.get(name) }),
    );
  /** @type {(kind: string, descriptions?: Json[]) => Source[]} */
  const ofKind = (kind, descriptions = []) =>
    descriptions.map((description) => {
      const partition = keyPart(description, "HASH");
      const sort = keyPart(description, "RANGE");
      return {
        index: description.IndexName,
        kind,
        partition,
        sort,
        key: [...partition, ...sort],
        description,
      };
    });
  return [
    ...ofKind("Table", [table]),
    ...ofKind("Global index", table.GlobalSecondaryIndexes),
    ...ofKind("Local index", table.LocalSecondaryIndexes),
  ];
}

/** @param {KeyAttribute[]} attributes */
export const namesOf = (attributes) => attributes.map(({ name }) => name).join(", ");

/** @param {Source} source */
export const optionsFor = ({ index }) => (index ? [["index", index]] : []);
