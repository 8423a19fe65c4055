import type { Body } from '../world/body.js';
import type { Work } from './task.js';
/**
 * Builds a new body's shapes in the background, and then brings it into the world all at once.
 * What the application has changed meanwhile is read then, as `add` would.
 * @param {Body} body
 * @returns {Work<Body>}
 */
export declare function arrive(body: Body): Work<Body>;
