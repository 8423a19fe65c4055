import type { Object3D } from 'three';
import type { ShapeObject } from '../colliders/shape-object.js';
export type ShapeName = 'mesh' | 'convex' | 'box' | 'sphere' | 'capsule' | 'torus' | 'terrain';
export type BodyType = 'static' | 'kinematic' | 'swept' | 'dynamic' | 'character' | 'vehicle';
export type BodyOptions = {
    /**
     * `'static'` by default.
     */
    type?: 'static' | 'kinematic' | 'swept' | 'dynamic';
    /**
     * A name is fitted to each mesh. A shape object is
     * centred on the object and not scaled by it.
     */
    shape?: ShapeName | ShapeObject;
    /**
     * What a blocked swept body does.
     */
    response?: 'slide' | 'stop';
    /**
     * `false` tests only the pose at the end of each substep.
     */
    continuous?: boolean;
    /**
     * Blocks nothing, and reports entry and exit.
     */
    trigger?: boolean;
    /**
     * A bit set, `1` by default.
     */
    group?: number;
    /**
     * The groups that it meets, all by default.
     */
    mask?: number;
    /**
     * A kinematic body also reports static and kinematic ones.
     */
    reportAll?: boolean;
    /**
     * Picks the meshes that collide.
     */
    filter?: (object: Object3D) => boolean;
    /**
     * The posed triangles, or a capsule for each bone.
     */
    skin?: 'mesh' | 'bones';
    /**
     * That of its volume of water by default.
     */
    mass?: number;
    /**
     * `0.5` by default.
     */
    friction?: number;
    /**
     * From `0`, the default, to `1`.
     */
    restitution?: number;
    /**
     * Whether a dynamic body at rest stops being simulated.
     */
    canSleep?: boolean;
};
export type Settings = {
    type: BodyType;
    /**
     * Whether the solver moves it, as it does a sprung vehicle.
     */
    isDynamic?: boolean;
    /**
     * Null where a controller makes the colliders.
     */
    shape: ShapeName | ShapeObject | null;
    flags: number;
    group: number;
    mask: number;
    filter: ((object: Object3D) => boolean) | undefined;
    skin: 'mesh' | 'bones';
    /**
     * Zero for the default.
     */
    mass: number;
    friction: number;
    restitution: number;
};
/**
 * @param {BodyOptions | undefined} given
 * @param {string} name Names the object in errors.
 * @returns {Settings}
 */
export declare function readBodyOptions(given: BodyOptions | undefined, name: string): Settings;
