/**
 * A set in order of arrival, which can be walked without an iterator.
 * @template Item
 */
export declare class Roster<Item> {
    #private;
    /** @param {Item} item */
    add(item: Item): void;
    /** @param {Item} item */
    delete(item: Item): void;
    get list(): Item[];
}
