// The dialogs that add, edit and delete an item.

import { attempt, openDialog } from "./actions.js";
import { AttributeForm } from "./attributes.js";
import { changeLine } from "./differences.js";
import { button, checkbox, h, Objection } from "./dom.js";
import { parseItem } from "./item-json.js";
import { Conflict, editsOf, ItemWriter } from "./item-writer.js";
import { indented } from "./json.js";
import { href } from "./route.js";
import { optionsFor } from "./sources.js";

/** @import { Database, Item } from "./api.js" */
/** @import { Layout } from "./grid.js" */
/** @import { Source } from "./sources.js" */

/**
 * An item as a form or as JSON, as the user likes.
 * @param {Item} item
 * @param {Source[]} sources
 */
function itemFields(item, sources) {
  const fixed = sources[0].key;
  const keys = sources.flatMap(({ key }) => key);
  const blankKey = Object.fromEntries(fixed.map(({ name, type }) => [name, { [type]: "" }]));
  const attributes = new AttributeForm(
    { ...blankKey, ...item },
    { adding: "Add attribute", fixed, keys },
  );
  const json = h("textarea", { rows: 18, spellcheck: "false", "aria-label": "DynamoDB JSON" });
  const hint = h("p", { class: "muted" }, "DynamoDB JSON, or plain JSON as in a seed file.");
  const asJson = h("div", { class: "stack", hidden: true }, json, hint);
  const read = () => (asJson.hidden ? attributes.read() : parseItem(json.value, keys));
  const switchForm = () => {
    const toJson = !!asJson.hidden;
    if (toJson) json.value = indented(read());
    else attributes.write({ ...blankKey, ...read() });
    asJson.hidden = !toJson;
    attributes.element.hidden = attributes.adder.hidden = toJson;
    switcher.textContent = toJson ? "Edit as a form" : "Edit as JSON";
  };
  const outlet = h("div");
  const switcher = button("Edit as JSON", () => attempt(outlet, switchForm));
  const buttons = h("div", { class: "row" }, attributes.adder, switcher);
  return { read, buttons, parts: [attributes.element, asJson, buttons, outlet] };
}

export class Editor {
  #db;
  #sources;
  #writer;

  /**
   * @param {Database} db
   * @param {Source[]} sources
   */
  constructor(db, sources) {
    this.#db = db;
    this.#sources = sources;
    this.#writer = new ItemWriter(db, sources[0]);
  }

  /**
   * How a grid of `source` leads to other partitions and to this editor.
   * @param {Source} source
   * @returns {Layout}
   */
  layout(source) {
    return {
      source,
      sources: this.#sources,
      linkToPartition: (target, item) =>
        href(this.#db.name, "items", this.#sources[0].description.TableName, [
          ...optionsFor(target),
          ...target.partition.map(({ name, type }) => ["partition", item[name][type]]),
        ]),
      edit: (item) => attempt(undefined, () => this.#edit(item)),
      remove: (item) => this.#remove(item),
    };
  }

  /** @param {Item} known Attributes that the new item starts with. */
  add(known) {
    const fields = itemFields(known, this.#sources);
    openDialog("Add item", "Save", () => this.#add(fields.read()), fields.parts);
  }

  /** @param {Item} item */
  async #add(item) {
    await this.#writer.add(item);
    return `Added ${this.#writer.keyText(item)}.`;
  }

  /** @param {Item} item */
  #remove(item) {
    const key = this.#writer.keyText(item);
    const remove = async () =>
      (await this.#writer.remove(item)) ? `Deleted ${key}.` : `${key} was already gone.`;
    openDialog("Delete item", "Delete", remove, h("p", {}, h("code", {}, key)));
  }

  /**
   * An index or a projection may have shown only a part of the item.
   * @param {Item} shown
   */
  async #edit(shown) {
    const { hash } = location;
    const opened = await this.#writer.get(shown);
    if (location.hash !== hash || document.querySelector("dialog[open]")) return;
    if (!opened) throw new Error(`The item ${this.#writer.keyText(shown)} is no longer there.`);
    const fields = itemFields(opened, this.#sources);
    const copy = checkbox("Save as a copy, under a new key");
    fields.buttons.append(copy.element);

    /** @type {Item | undefined} What the user knows to be stored. */
    let stored = opened;
    /** @param {Conflict} conflict */
    const objection = ({ message, current }) => {
      const insist = button(current ? "Apply my changes to it" : "Add it again", () => {
        stored = current;
        insist.form?.requestSubmit();
      });
      const changes = current && changeLine(opened, current);
      return new Objection(`${message} Nothing was saved.`, changes, insist);
    };
    const save = async () => {
      const item = fields.read();
      if (!stored || copy.input.checked) return this.#add(item);
      await this.#writer.edit(stored, editsOf(opened, item)).catch((error) => {
        throw error instanceof Conflict ? objection(error) : error;
      });
      return `Saved ${this.#writer.keyText(item)}.`;
    };
    openDialog("Edit item", "Save", save, fields.parts);
  }
}
