import { Body } from '../world/body.js';
import type { Object3D, QuaternionLike, Vector3Like } from 'three';
import type { Registry } from '../world/registry.js';
export type Excluded = Body | {
    body: Body;
} | Object3D;
export type QueryOptions = {
    /**
     * The groups that can be hit. All by default.
     */
    mask?: number;
    /**
     * An object stands for all under it.
     */
    exclude?: Excluded | readonly Excluded[] | null;
};
export type RayOptions = QueryOptions & {
    far?: number;
};
export type OverlapOptions = QueryOptions & {
    quaternion?: QuaternionLike;
};
export type CastOptions = OverlapOptions & {
    rotation?: Vector3Like;
};
/** @import { Object3D, QuaternionLike, Vector3Like } from 'three' */
/** @import { Registry } from '../world/registry.js' */
/** @typedef {Body | { body: Body } | Object3D} Excluded A body, a controller or an object. */
/**
 * @typedef {object} QueryOptions
 * @property {number} [mask] The groups that can be hit. All by default.
 * @property {Excluded | readonly Excluded[] | null} [exclude] An object stands for all under it.
 */
/** @typedef {QueryOptions & { far?: number }} RayOptions */
/** @typedef {QueryOptions & { quaternion?: QuaternionLike }} OverlapOptions */
/** @typedef {OverlapOptions & { rotation?: Vector3Like }} CastOptions */
export declare const RAY_OPTIONS: string[];
export declare const OVERLAP_OPTIONS: string[];
export declare const CAST_OPTIONS: string[];
/**
 * The body that a body or a controller stands for.
 * @param {unknown} value
 */
export declare function asBody(value: unknown): Body | undefined;
/**
 * @param {Registry} registry
 * @param {Body} body
 * @param {string} name
 */
export declare function checkSameWorld(registry: Registry, body: Body, name: string): void;
/** The options of the query that is running. */
export declare class QueryFilter {
    #private;
    mask: number;
    stamp: number;
    /** 1 if AT_QUATERNION was set. */
    turns: number;
    /** @param {Registry} registry */
    constructor(registry: Registry);
    /**
     * Sets its fields, and AT_SCALAR for `far`, AT_QUATERNION and, if it is given, AT_SPIN.
     * @param {RayOptions & CastOptions | null | undefined} options
     * @param {string} name
     * @param {string[]} known
     */
    read(options: (RayOptions & CastOptions) | null | undefined, name: string, known: string[]): void;
    /** @param {Body} body */
    excludeBody(body: Body): void;
}
