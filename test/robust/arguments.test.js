// Every argument and option of every public call, replaced in turn by every bad value of its kind.
import { Box3, Group, InstancedMesh, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import {
  anchorMesh,
  CharacterController,
  ColliderStreamer,
  CollisionRaycaster,
  CollisionWorld,
  CollisionWorldHelper,
  FloatingOrigin,
  RoamControls,
  VehicleController,
} from 'three-collide';
import { describe, expect, test } from 'vitest';
import { box, floor, group } from '../support/scenes.js';

const UP = new Vector3(0, 1, 0);
const DOWN = new Vector3(0, -1, 0);
const SPHERE = { type: 'sphere', radius: 0.1 };

const ALIEN = ['1', Symbol('alien'), 1n];
const NOT_FINITE = [Number.NaN, Infinity, -Infinity];
const NOT_OBJECTS = [...ALIEN, 1, true];
const NOT_NUMBERS = [...ALIEN, true, {}, [1], Number.NaN];
const NUMBER = [...NOT_NUMBERS, null, ...NOT_FINITE, 1e13];
const SIZE = [...NUMBER, -1];
const REACH = [...NOT_NUMBERS, -1, -Infinity];
const BITS = [...NOT_NUMBERS, 0.5, 2 ** 32, Infinity];
const BOOLEAN = [...ALIEN, 1, null, {}];
const CHOICE = [...NOT_OBJECTS, 'toString', {}];
const INSTANCE = [...NOT_OBJECTS, {}, [], Object.create(null)];
const OPTIONS = [...NOT_OBJECTS, []];
const MISSING = [null, undefined];
const DIRECTION = [
  ...INSTANCE,
  [0, 1, 0],
  { x: 0, y: 1 },
  { x: '0', y: 1, z: 0 },
  { x: 0, y: Symbol('alien'), z: 0 },
  ...NOT_FINITE.map((part) => new Vector3(0, 1, part)),
];
const VECTOR = [...DIRECTION, new Vector3(1e13, 0, 0)];
const POINT = [...VECTOR, ...MISSING];
const QUATERNION = [
  ...INSTANCE,
  UP,
  { x: '0', y: 0, z: 0, w: 1 },
  { x: 1n, y: 0, z: 0, w: 1 },
  new Quaternion(0, 0, 0, 0),
  ...NOT_FINITE.map((part) => new Quaternion(0, part, 0, 1)),
];
const SHAPE = [
  ...INSTANCE,
  null,
  ...SIZE.flatMap((size) => [
    { type: 'sphere', radius: size },
    { type: 'box', width: 1, height: 1, depth: size },
    { type: 'capsule', radius: 1, height: size },
    { type: 'torus', radius: 1, tube: size },
  ]),
];
const REQUIRED = [...INSTANCE, ...MISSING];
const ARRAY = [...REQUIRED.filter((value) => !Array.isArray(value)), new Uint8Array(48)];

async function createScene() {
  const world = await CollisionWorld.create();
  const camera = new PerspectiveCamera();
  const character = new CharacterController(world, box([1, 1, 1], [-5, 0, 0]));
  const crowd = new InstancedMesh(box([1, 1, 1]).geometry, undefined, 1);
  crowd.position.set(0, 2, 9);
  return {
    world,
    camera,
    character,
    ground: world.add(floor()),
    crate: world.add(box([1, 1, 1], [5, 2, 0]), { type: 'dynamic' }),
    crowd: world.add(crowd, { type: 'dynamic' }),
    vehicle: new VehicleController(world, box([2, 2, 4], [0, 0, -9])),
    streamer: new ColliderStreamer(world, { anchors: [camera] }),
    raycaster: new CollisionRaycaster(world, UP, DOWN),
    controls: new RoamControls(character, camera),
    helper: new CollisionWorldHelper(world),
    spare: box([1, 1, 1], [20, 0, 0]),
  };
}

/** All that can be seen of a scene after a step. */
function observe({ world, character, crate, vehicle }) {
  const events = world.step(0.02).events.map((event) => [event.type, ...event.point]);
  const poses = [character.object, crate.object, vehicle.object].map((it) => it.matrix);
  const { bodies, triangles } = world.stats;
  return { events, poses, bodies, triangles, height: character.height, origin: world.origin };
}

/** Rows for an options argument: `call(scene, options)` with each option, and with no object. */
function optionRows(title, call, options) {
  return [
    [title, 'options', OPTIONS, call],
    [title, 'colour', [{ colour: 1 }], call],
    ...Object.entries(options).map(([name, values]) => [
      title,
      name,
      values,
      (scene, value) => call(scene, { [name]: value }),
    ]),
  ];
}

/** Rows for a call whose good arguments are the first of each list in `slots`. */
function argumentRows(title, call, slots) {
  const lists = Object.values(slots);
  return Object.keys(slots).map((name, at) => [
    title,
    name,
    lists[at].slice(1),
    (scene, value) => call(scene, ...lists.map(([good], i) => (i === at ? value : good))),
  ]);
}

function methodRows(owner, method, slots) {
  return argumentRows(method, (scene, ...values) => scene[owner][method](...values), slots);
}

function setterRows(owner, fields, use = () => {}) {
  return Object.entries(fields).map(([name, values]) => [
    owner,
    name,
    values,
    (scene, value) => {
      const good = scene[owner][name];
      scene[owner][name] = value;
      try {
        use(scene[owner]);
      } finally {
        scene[owner][name] = good;
      }
    },
  ]);
}

const FILTER = { group: BITS, mask: BITS };
const BODY = {
  ...FILTER,
  type: [...CHOICE, 'character'],
  shape: SHAPE,
  response: CHOICE,
  skin: CHOICE,
  continuous: BOOLEAN,
  trigger: BOOLEAN,
  reportAll: BOOLEAN,
  canSleep: BOOLEAN,
  filter: INSTANCE,
  mass: [...SIZE, 0],
  friction: SIZE,
  restitution: [...SIZE, 1.1],
};
const QUERY = { mask: BITS, exclude: [...NOT_OBJECTS, {}, [1]] };
const RAY = { ...QUERY, far: REACH };
const TARGET = [undefined, ...INSTANCE];
const ROAM = {
  view: CHOICE,
  ...Object.fromEntries(
    ['walkSpeed', 'runSpeed', 'jumpSpeed', 'eyeHeight', 'distance'].map((name) => [
      name,
      SIZE.filter((value) => value !== null),
    ]),
  ),
};
const STREAM = {
  anchors: [...NOT_OBJECTS, {}, [1], new Group()],
  loadDistance: REACH,
  unloadDistance: [...REACH, 1],
  budgetMs: [...REACH, 0],
};
const OUTLINE = { depth: REACH, center: VECTOR, radius: REACH };
const rays = () => new Float64Array([0, 1, 0, 0, -1, 0]);
const matrices = new Float64Array(new Group().matrix.elements);
const load = async () => new Group();

const ROWS = [
  ...optionRows('create', (_, options) => CollisionWorld.create(options), { gravity: VECTOR }),
  ...['add', 'addAsync'].flatMap((method) => [
    ...methodRows('world', method, { object: [null, ...REQUIRED] }),
    ...optionRows(method, ({ world, spare }, options) => world[method](spare, options), BODY),
  ]),
  ...methodRows('world', 'remove', { objectOrBody: [null, ...REQUIRED] }),
  ...methodRows('world', 'step', { delta: [0, ...NOT_NUMBERS, ...NOT_FINITE, ...MISSING] }),
  ...setterRows('world', { gravity: POINT, gravityCenter: VECTOR }, (world) => world.step(0.01)),
  ...methodRows('world', 'shiftOrigin', { offset: [UP, ...POINT] }),
  ...methodRows('world', 'castRay', {
    origin: [UP, ...POINT],
    direction: [DOWN, ...DIRECTION, ...MISSING, new Vector3()],
    options: [null],
    target: TARGET,
  }),
  ...methodRows('world', 'castSegment', {
    from: [UP, ...POINT],
    to: [DOWN, ...POINT],
    options: [null],
    target: TARGET,
  }),
  ...methodRows('world', 'castRays', {
    rays: [rays(), ...ARRAY, rays().fill(Number.NaN, 2, 3), rays().fill(Infinity, 4, 5)],
    distances: [new Float64Array(1), ...ARRAY, new Float64Array(0)],
  }).map(([title, name, ...rest]) => [title, name.slice(0, -1), ...rest]),
  ...methodRows('world', 'castShape', {
    shape: [SPHERE, ...SHAPE],
    position: [UP, ...POINT],
    displacement: [DOWN, ...POINT],
    options: [null],
    target: TARGET,
  }),
  ...methodRows('world', 'overlap', { shape: [SPHERE, ...SHAPE], position: [UP, ...POINT] }),
  ...methodRows('world', 'closestPoint', {
    point: [UP, ...POINT],
    options: [null],
    target: TARGET,
  }),
  ...optionRows('castRay', ({ world }, it) => world.castRay(UP, DOWN, it), RAY),
  ...optionRows('castSegment', ({ world }, it) => world.castSegment(UP, DOWN, it), RAY),
  ...optionRows('castRays', ({ world }, it) => world.castRays(rays(), rays().slice(5), it), RAY),
  ...optionRows('closestPoint', ({ world }, it) => world.closestPoint(UP, it), RAY),
  ...optionRows('overlap', ({ world }, it) => world.overlap(SPHERE, UP, it), {
    ...QUERY,
    quaternion: QUATERNION,
  }),
  ...optionRows('castShape', ({ world }, it) => world.castShape(SPHERE, UP, DOWN, it), {
    ...QUERY,
    quaternion: QUATERNION,
    rotation: VECTOR,
  }),
  ...['intersects', 'distance'].flatMap((method) => [
    [method, 'bodyA', REQUIRED, ({ world, crate }, body) => world[method](body, crate)],
    [method, 'bodyB', REQUIRED, ({ world, crate }, body) => world[method](crate, body)],
  ]),
  ...optionRows('intersects', (it, options) => it.world.intersects(it.crate, it.ground, options), {
    tolerance: SIZE.filter((value) => value !== null),
  }),
  [
    'distance',
    'target',
    [...NOT_OBJECTS, null],
    ({ world, crate, ground }, target) => world.distance(crate, ground, target),
  ],
  ...methodRows('world', 'relativeMatrices', {
    matrices: [matrices, ...ARRAY, matrices.map(() => Number.NaN)],
    center: [UP, ...POINT],
    target: [new Float32Array(16), ...ARRAY, new Float32Array(15)],
  }),
  ...methodRows('world', 'modelViewMatrices', {
    matrices: [matrices, ...ARRAY],
    camera: [new PerspectiveCamera(), ...REQUIRED],
    target: [new Float32Array(16), ...ARRAY],
  }),

  ...['crate', 'vehicle'].flatMap((owner) =>
    methodRows(owner, 'teleport', {
      position: [UP, ...POINT],
      quaternion: [undefined, ...QUATERNION],
    }),
  ),
  ...methodRows('crate', 'applyImpulse', { impulse: [UP, ...POINT], point: [UP, ...VECTOR] }),
  ...setterRows('crate', { velocity: POINT, angularVelocity: POINT }),
  ...methodRows('crowd', 'getInstance', { index: [0, ...SIZE, 0.5, 1, undefined] }),

  ...argumentRows(
    'CharacterController',
    (it, object) => new CharacterController(it.world, object),
    {
      object: [null, ...REQUIRED],
    },
  ),
  ...optionRows(
    'CharacterController',
    ({ world, spare }, options) => new CharacterController(world, spare, options),
    {
      ...FILTER,
      radius: [...SIZE, 0],
      height: [...SIZE, 0.5],
      stepHeight: SIZE,
      maxSlopeAngle: [...SIZE, 45],
      mass: [...SIZE, 0],
      onVoid: CHOICE,
    },
  ),
  ...methodRows('character', 'jump', { speed: [1, ...SIZE, undefined] }),
  ...methodRows('character', 'move', { displacement: [UP, ...POINT] }),
  ...methodRows('character', 'teleport', { position: [UP, ...POINT] }),
  ...methodRows('character', 'setHeight', { height: [1, ...SIZE, 0.5, undefined] }),
  ...setterRows('character', { onVoid: CHOICE }),

  ...optionRows(
    'VehicleController',
    ({ world, spare }, options) => new VehicleController(world, spare, options),
    {
      ...FILTER,
      mode: CHOICE,
      forward: [...VECTOR, UP],
      length: [...SIZE, 0],
      width: [...SIZE, 0],
      height: [...SIZE, 0],
      clearance: SIZE,
      maxSpeed: SIZE,
      acceleration: SIZE,
      maxSteeringAngle: [...SIZE, 30],
      mass: [...SIZE, 0],
      wheels: [...NOT_OBJECTS, {}, [1], new Array(4), new Array(33).fill(box([1, 1, 1]))],
      suspension: [...OPTIONS, { colour: 1 }, { travel: -1 }, { frequency: Number.NaN }],
    },
  ),
  ...setterRows('vehicle', { throttle: NUMBER, steering: NUMBER, brake: NUMBER }),

  ...argumentRows('RoamControls', (it, camera) => new RoamControls(it.character, camera), {
    camera: [null, ...REQUIRED],
  }),
  ['RoamControls', 'character', REQUIRED, (it, value) => new RoamControls(value, it.camera)],
  [
    'RoamControls',
    'domElement',
    INSTANCE,
    (it, to) => new RoamControls(it.character, it.camera, to),
  ],
  ...optionRows(
    'RoamControls',
    ({ character, camera }, options) => new RoamControls(character, camera, null, options),
    ROAM,
  ),
  ...setterRows('controls', ROAM, (controls) => controls.update(0)),
  ...methodRows('controls', 'update', { delta: [0, ...NUMBER, undefined] }),

  ...optionRows(
    'ColliderStreamer',
    ({ world }, it) =>
      new ColliderStreamer(world, it?.constructor === Object ? { anchors: [], ...it } : it),
    STREAM,
  ),
  ...setterRows('streamer', STREAM, (streamer) => streamer.update()),
  ...methodRows('streamer', 'add', {
    source: [
      null,
      ...REQUIRED,
      { load },
      { load, bounds: new Box3() },
      { load, bounds: new Box3(DOWN, new Vector3(Number.NaN, 1, 1)) },
      { load, bounds: new Box3(DOWN, UP), unload: 1 },
    ],
  }),
  ...optionRows('streamer.add', ({ streamer, spare }, it) => streamer.add(spare, it), BODY),
  ...methodRows('streamer', 'remove', { source: [null, ...REQUIRED, new Group()] }),

  ...optionRows('helper', ({ world }, it) => new CollisionWorldHelper(world, it), OUTLINE),
  ...setterRows('helper', OUTLINE, (helper) => helper.update()),
  ...argumentRows('FloatingOrigin', ({ world }, ...rest) => new FloatingOrigin(world, ...rest), {
    root: [new Group(), ...REQUIRED],
    camera: [new Group(), ...REQUIRED],
  }),
  ...optionRows(
    'FloatingOrigin',
    ({ world, spare, camera }, options) => new FloatingOrigin(world, spare, camera, options),
    { threshold: REACH },
  ),
  ...argumentRows('anchorMesh', (_, ...values) => anchorMesh(...values), {
    positions: [new Float64Array(9), ...ARRAY, new Float64Array(9).fill(Infinity), [0, 0]],
    indices: [[0, 1, 2], ...NOT_OBJECTS, {}, [0, 1, 3], [0, 1, -1], [0, 1, 0.5], [0, 1]],
    material: [undefined, ...NOT_OBJECTS, {}, [1]],
  }),
  ...methodRows('raycaster', 'intersectObject', {
    object: [floor(), ...REQUIRED],
    recursive: [true],
    intersects: [[], ...NOT_OBJECTS, {}],
  }),
  ...methodRows('raycaster', 'intersectObjects', { objects: [[], ...ARRAY, [null]] }),
  ...methodRows('raycaster', 'intersectWorld', { intersects: [[], ...NOT_OBJECTS, {}] }),
  ...argumentRows('CollisionRaycaster', (it, ...ray) => new CollisionRaycaster(it.world, ...ray), {
    origin: [UP, ...INSTANCE],
    direction: [DOWN, ...INSTANCE],
  }),
  ...[
    CharacterController,
    VehicleController,
    ColliderStreamer,
    CollisionRaycaster,
    CollisionWorldHelper,
    FloatingOrigin,
  ].map((Class) => [Class.name, 'world', REQUIRED, (_, world) => new Class(world)]),
].filter(([, , values]) => values.length > 0);

async function errorOf(call) {
  try {
    await call();
  } catch (error) {
    return error;
  }
}

test.each(ROWS)('%s refuses a bad %s, and changes nothing', async (_, name, values, call) => {
  const [scene, twin] = [await createScene(), await createScene()];
  for (const [index, value] of values.entries()) {
    const error = await errorOf(() => call(scene, value));
    const label = `bad value ${index}`;
    expect.soft(`${error?.name}: ${error?.message}`, label).toMatch(/^(Type|Range)Error/);
    // The engine's own errors may happen to hold the name.
    expect.soft(error?.message ?? '', label).not.toMatch(/Cannot |is not (a function|iterable)/);
    expect.soft(error?.message ?? name, label).toContain(name);
  }
  expect(observe(scene)).toEqual(observe(twin));
  for (const { world } of [scene, twin]) world.dispose();
});

const USES = {
  character: [
    ['jump', 1],
    ['move', UP],
    ['teleport', UP],
    ['setHeight', 1],
  ],
  vehicle: [['teleport', UP]],
  streamer: [['add', floor()], ['remove', floor()], ['update']],
  helper: [['update']],
  controls: [['update', 0.01]],
};

describe.each(Object.keys(USES))('the %s', (owner) => {
  test.each([owner, 'world'])('refuses calls once the %s is disposed of', async (disposed) => {
    const scene = await createScene();
    for (const each of [disposed, disposed]) scene[each].dispose();
    for (const [method, ...values] of USES[owner]) {
      expect(() => scene[owner][method](...values), method).toThrow(/disposed|removed/);
    }
    scene[owner].dispose();
    scene.world.dispose();
  });

  test.each([owner, 'world'])('can be used in a listener that disposes of the %s', async (it) => {
    const scene = await createScene();
    const { world, streamer } = scene;
    streamer.add(USES.streamer[1][1]);
    let heard = 0;
    world.addEventListener('contactstart', () => {
      if (heard++ > 0) return;
      for (const [method, ...values] of USES[owner]) scene[owner][method](...values);
      scene[it].dispose();
    });
    world.step(0.1);
    expect(heard).toBeGreaterThan(0);
    if (it !== 'world') world.step(0.1);
    world.dispose();
  });
});

test('a filter that calls the world leaves it whole', async () => {
  const calls = [
    (world, object) => world.add(object),
    (world, object) => world.add(object.children[0], { type: 'kinematic' }),
    (world) => world.step(0.01),
    (world) => world.castRay(UP, DOWN),
    (world, _, ground) => world.remove(ground),
    (world) => world.dispose(),
  ];
  for (const call of calls) {
    const world = await CollisionWorld.create();
    const ground = world.add(floor());
    const object = group(box([1, 1, 1], [9, 0, 0]), box([1, 1, 1], [12, 0, 0]));
    let isFirst = true;
    const filter = () => {
      if (isFirst) {
        isFirst = false;
        call(world, object, ground);
      }
      return true;
    };
    const error = await errorOf(() => world.add(object, { filter }));
    if (error) expect(error.message, `${call}`).toMatch(/already been added|disposed/);
    if (/disposed/.test(error?.message)) continue;
    const point = new Vector3(9, 0.5, 0);
    expect(world.overlap(SPHERE, point), `${call}`).toHaveLength(1);
    world.remove(world.overlap(SPHERE, point)[0].body);
    expect(world.overlap(SPHERE, point), `${call}`).toHaveLength(0);
  }
});
