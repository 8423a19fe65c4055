import { ShapeCache } from '../colliders/shapes.js';
import { Body } from './body.js';
import { Roster } from './roster.js';
import type { Object3D } from 'three';
import type { Collider } from '../colliders/collider.js';
import type { Source } from '../colliders/source.js';
import type { Engine } from '../engine/engine.js';
import type { Control } from './assembly.js';
import type { CollisionWorld } from './collision-world.js';
import type { Settings } from './options.js';
export type Participant = {
    object: Object3D;
    /**
     * Passes the application's input to C.
     */
    beforeStep?: () => void;
    /**
     * Reads state back, after poses are written and before events.
     */
    afterStep?: () => void;
};
/** @import { Object3D } from 'three' */
/** @import { Collider } from '../colliders/collider.js' */
/** @import { Source } from '../colliders/source.js' */
/** @import { Engine } from '../engine/engine.js' */
/** @import { Control } from './assembly.js' */
/** @import { CollisionWorld } from './collision-world.js' */
/** @import { Settings } from './options.js' */
/**
 * Takes part in every step. What `beforeStep` throws becomes an 'error' event about `object`.
 * @typedef {object} Participant
 * @property {Object3D} object
 * @property {() => void} [beforeStep] Passes the application's input to C.
 * @property {() => void} [afterStep] Reads state back, after poses are written and before events.
 */
/**
 * The registry of a world that was passed as an argument.
 * @param {CollisionWorld} world
 * @param {string} name
 */
export declare function registryOf(world: CollisionWorld, name: string): Registry;
/** All that a world holds. The public classes share it, and users never see it. */
export declare class Registry {
    #private;
    world: CollisionWorld;
    engine: Engine;
    shapes: ShapeCache;
    /**
     * By id.
     * @type {(Body | undefined)[]}
     */
    bodies: (Body | undefined)[];
    /**
     * By id. A destroyed one stays until its contacts have ended.
     * @type {(Collider | undefined)[]}
     */
    colliders: (Collider | undefined)[];
    /**
     * The objects that were added or given to a controller.
     * @type {Map<Object3D, Body>}
     */
    roots: Map<Object3D, Body>;
    /**
     * The objects that are being added in the background. Their bodies are not in the world yet.
     * @type {Map<Object3D, Body>}
     */
    pending: Map<Object3D, Body>;
    /**
     * The objects that a streamer has. No ancestor's body takes their meshes.
     * @type {Set<Object3D>}
     */
    reserved: Set<Object3D>;
    /** @type {Map<Object3D, Source>} */
    sources: Map<Object3D, Source>;
    /** @type {Roster<Participant>} */
    participants: Roster<Participant>;
    /**
     * Called once, as the world is disposed of.
     * @type {Set<() => void>}
     */
    disposers: Set<() => void>;
    /**
     * Edits of shapes that cannot be undone, and so wait until nothing else can fail.
     * @type {(() => void)[]}
     */
    refits: (() => void)[];
    bodyCount: number;
    /** Changes whenever objects join or leave. */
    revision: number;
    /** Differs from step to step, and from world to world. */
    stepStamp: number;
    /**
     * While a step reads its input: an object whose world matrix it has just updated.
     * @type {Object3D | null}
     */
    freshParent: Object3D | null;
    isDisposed: boolean;
    /**
     * @param {CollisionWorld} world
     * @param {Engine} engine
     */
    constructor(world: CollisionWorld, engine: Engine);
    /** @param {string} name */
    checkAlive(name: string): void;
    /**
     * @param {Object3D} object
     * @param {string} name
     */
    checkAddable(object: Object3D, name: string): void;
    /** Passes gravity to C. The application may have edited it in place at any time. */
    writeGravity(): void;
    /**
     * Adds an object that has passed `checkAddable`, or throws and changes nothing.
     * @param {Object3D} object
     * @param {Settings} settings
     * @param {Control} [control]
     */
    add(object: Object3D, settings: Settings, control?: Control): Body;
    /**
     * Makes the colliders of a body in the world match its objects again.
     * @param {Body} body
     */
    refresh(body: Body): void;
    /**
     * Brings a new body into the world, or throws and changes nothing.
     * @param {Body} body
     * @param {Control} [control]
     */
    enter(body: Body, control?: Control): Body;
    /** @param {Body} body */
    remove(body: Body): void;
    /**
     * Takes the meshes under an object out of the body that owns them.
     * @param {Object3D} object Not itself a root.
     * @returns {boolean} Whether it was in the world.
     */
    removeDescendant(object: Object3D): boolean;
    /**
     * Keeps a refresh of the body above an object from bringing it in.
     * @param {Object3D} object
     */
    omit(object: Object3D): void;
    /**
     * Notes that C has destroyed a collider.
     * @param {Collider} collider
     */
    retire(collider: Collider): void;
    /** Forgets the destroyed colliders whose last events have been read. */
    sweepRetired(): void;
    dispose(): void;
}
