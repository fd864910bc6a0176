// A list that grows at its top as things happen.

import { button, emptyState, h, moveByArrows } from "./dom.js";

/**
 * @typedef {object} Entry
 * @property {HTMLElement} element
 * @property {string} [kind] Entries push out only those of their own kind.
 * @property {string} [text] What a search looks at.
 */

const KEPT_OF_A_KIND = 200;

/** @type {(text: string) => Entry} Stands for entries that the feed never got. */
export const gap = (text) => ({ element: h("li", { class: "muted gap" }, text), kind: "gap" });

/**
 * A list whose rows the arrow keys move between.
 * @param {HTMLElement[]} rows
 */
export const rowList = (rows) =>
  h(
    "ol",
    { class: "feed", onkeydown: (event) => moveByArrows(event, "li:not([hidden]) summary") },
    rows,
  );

export class Feed {
  #list = rowList([]);
  #empty;
  #noMatch = emptyState("Nothing matches");
  /** @type {Entry[]} Newest first. */
  #entries = [];
  /** @type {Entry[]} Those in the list, which stay as they are during a pause. */
  #listed = [];
  /** @type {number | undefined} How many have come during this pause. */
  #waiting;
  /** @type {(entry: Entry) => boolean} */
  #matches = () => true;

  pause = button("Pause", () => {
    this.#waiting = this.#waiting === undefined ? 0 : undefined;
    this.#show();
  });

  /** @param {HTMLElement} empty Shown while there are no entries. */
  constructor(empty) {
    this.#empty = empty;
    this.parts = [this.#list, empty, this.#noMatch];
    this.#show();
  }

  /**
   * @param {Entry[]} entries Oldest first.
   * @param {boolean} afresh Whether they take the place of all the earlier ones.
   */
  add(entries, afresh) {
    if (entries.length === 0 && !afresh) return;
    if (afresh) this.#waiting = undefined;
    /** @type {Map<string, number>} */
    const counts = new Map();
    this.#entries = [...entries.toReversed(), ...(afresh ? [] : this.#entries)].filter((entry) => {
      // What the filter hides never pushes out what it shows.
      const group = `${entry.kind} ${this.#matches(entry)}`;
      const count = (counts.get(group) ?? 0) + 1;
      counts.set(group, count);
      return count <= KEPT_OF_A_KIND;
    });
    if (this.#waiting !== undefined)
      this.#waiting += entries.filter(({ kind }) => kind !== "gap").length;
    this.#show();
  }

  /** @param {(entry: Entry) => boolean} matches */
  filter(matches) {
    this.#matches = matches;
    this.#show();
  }

  #show() {
    if (this.#waiting === undefined) {
      const kept = new Set(this.#entries);
      for (const entry of this.#listed) if (!kept.has(entry)) entry.element.remove();
      const elements = this.#entries.map(({ element }) => element);
      this.#list.prepend(...elements.filter((element) => !element.parentNode));
      this.#listed = this.#entries;
    }
    for (const entry of this.#listed) entry.element.hidden = !this.#matches(entry);
    this.#list.hidden = !this.#listed.some(this.#matches);
    this.#empty.hidden = this.#listed.length > 0;
    this.#noMatch.hidden = !this.#list.hidden || !this.#empty.hidden;
    const resume = this.#waiting ? `Resume (${this.#waiting} new)` : "Resume";
    this.pause.textContent = this.#waiting === undefined ? "Pause" : resume;
  }
}
