/**
 * A set in order of arrival, which can be walked without an iterator.
 * @template Item
 */
export class Roster {
  /** @type {Set<Item>} */
  #members = new Set();
  /** @type {Item[] | null} */
  #list = null;

  /** @param {Item} item */
  add(item) {
    if (this.#members.has(item)) return;
    this.#members.add(item);
    this.#list?.push(item);
  }

  /** @param {Item} item */
  delete(item) {
    if (this.#members.delete(item)) this.#list = null;
  }

  get list() {
    this.#list ??= [...this.#members];
    return this.#list;
  }
}
