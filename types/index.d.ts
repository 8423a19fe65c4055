export { CharacterController } from './controllers/character-controller.js';
export { VehicleController } from './controllers/vehicle-controller.js';
export { RoamControls } from './controls/roam-controls.js';
export { CollisionWorldHelper } from './helper/collision-world-helper.js';
export { anchorMesh } from './large/anchor-mesh.js';
export { FloatingOrigin } from './large/floating-origin.js';
export { Hit } from './queries/hit.js';
export { CollisionRaycaster } from './raycaster/collision-raycaster.js';
export { ColliderStreamer } from './streaming/collider-streamer.js';
export { Body } from './world/body.js';
export { CollisionWorld } from './world/collision-world.js';
export type ShapeObject = import('./colliders/shape-object.js').ShapeObject;
export type CastOptions = import('./queries/filter.js').CastOptions;
export type OverlapOptions = import('./queries/filter.js').OverlapOptions;
export type RayOptions = import('./queries/filter.js').RayOptions;
export type ContactEvent = import('./world/events.js').ContactEvent;
export type BodyOptions = import('./world/options.js').BodyOptions;
export type StepResult = import('./world/stepper.js').StepResult;
export type TileSource = import('./streaming/tile.js').TileSource;
export type CharacterOptions = import('./controllers/character-controller.js').CharacterOptions;
export type VehicleOptions = import('./controllers/vehicle-options.js').VehicleOptions;
export type RoamOptions = import('./controls/roam-controls.js').RoamOptions;
/** @typedef {import('./colliders/shape-object.js').ShapeObject} ShapeObject */
/** @typedef {import('./queries/filter.js').CastOptions} CastOptions */
/** @typedef {import('./queries/filter.js').OverlapOptions} OverlapOptions */
/** @typedef {import('./queries/filter.js').RayOptions} RayOptions */
/** @typedef {import('./world/events.js').ContactEvent} ContactEvent */
/** @typedef {import('./world/options.js').BodyOptions} BodyOptions */
/** @typedef {import('./world/stepper.js').StepResult} StepResult */
/** @typedef {import('./streaming/tile.js').TileSource} TileSource */
/** @typedef {import('./controllers/character-controller.js').CharacterOptions} CharacterOptions */
/** @typedef {import('./controllers/vehicle-options.js').VehicleOptions} VehicleOptions */
/** @typedef {import('./controls/roam-controls.js').RoamOptions} RoamOptions */
