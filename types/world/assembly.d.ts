import type { EventDispatcher } from 'three';
import type { Source } from '../colliders/source.js';
import type { Body } from './body.js';
export type Control = {
    controller: EventDispatcher<any>;
    /**
     * Sets the new body up in C. If it throws, the body is
     * removed again. The colliders that it makes stand for the body's object.
     */
    attach: (body: Body) => void;
};
/** @import { EventDispatcher, Object3D } from 'three' */
/** @import { Source } from '../colliders/source.js' */
/** @import { Body } from './body.js' */
/** @import { Registry } from './registry.js' */
/**
 * Makes a body the body of a controller, which then gets its events too.
 * @typedef {object} Control
 * @property {EventDispatcher<any>} controller
 * @property {(body: Body) => void} attach Sets the new body up in C. If it throws, the body is
 *   removed again. The colliders that it makes stand for the body's object.
 */
/**
 * Makes a body's colliders match its objects, creating the body in C if it is new.
 * @param {Body} body
 * @param {Control} [control]
 */
export declare function readBody(body: Body, control?: Control): void;
/** @param {Source} source */
export declare function dropSource(source: Source): void;
