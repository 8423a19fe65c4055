// The settings of the bullets and the pile.
import * as THREE from 'three';
import { cypress, orangeTree } from './nature.js';
import { ball, block, COLORS, copies, drum, group, named, paint, range, solid } from './parts.js';
import { paving } from './surfaces.js';

const { chalk, sand, clay, coral, gold, teal, blue, navy, wood } = COLORS;

/** A walled square, `size` across. */
export function arena(size) {
  const edge = size / 2 - 0.2;
  const walls = range(4, (i) => {
    const wall = block([size - 0.4, 0.7, 0.4], chalk, [0.2, 0, edge]);
    const coping = block([size - 0.4, 0.1, 0.5], clay, [0.25, 0.7, edge]);
    const tree = (i % 2 ? cypress : orangeTree)([edge - 1.2, 0, edge - 1.2]);
    return group('wall', [wall, coping, tree]).rotateY((i * Math.PI) / 2);
  });
  const floor = block([size, 4, size], paving(sand, [size / 4, size / 4]), [0, -4, 0]);
  return group('arena', [named('floor', floor), ...walls]);
}

/** A gun at x = -5 that points along +X, at a pane with no thickness at x = 0. */
export function shootingLane(color, z) {
  const barrel = new THREE.CylinderGeometry(0.07, 0.13, 1.1, 16).rotateZ(-Math.PI / 2);
  const glass = paint(0xaee6f5, { transparent: true, opacity: 0.45, side: THREE.DoubleSide });
  const pane = solid(new THREE.PlaneGeometry(2.4, 2.2).rotateY(-Math.PI / 2), glass, [0, 1.4, z]);
  const frame = [
    ...[-1.24, 1.24].map((side) => block([0.08, 2.58, 0.08], color, [0, 0, side])),
    ...[0.22, 2.5].map((y) => block([0.08, 0.08, 2.4], color, [0, y, 0])),
    drum(0.35, 1.2, wood, [-5.5, 0, 0], 0.1),
    ball(0.22, color, [-5.6, 1.18, 0]),
    solid(barrel, navy, [-5.2, 1.4, 0]),
  ];
  return {
    pane: Object.assign(pane, { name: 'pane', castShadow: false }),
    stand: group('stand', frame, [0, 0, z]),
    muzzle: new THREE.Vector3(-4.6, 1.4, z),
  };
}

/** The latest shots of a lane, as fading lines that end in dots. */
export class Tracers extends THREE.Group {
  #next = 0;

  constructor(color) {
    super();
    const line = new THREE.BoxGeometry(0.02, 0.02, 1).translate(0, 0, 0.5);
    const dot = new THREE.SphereGeometry(0.045, 10, 8);
    const ink = () => new THREE.MeshBasicMaterial({ color, transparent: true });
    this.lines = range(24, () => new THREE.Mesh(line, ink()));
    this.dots = range(24, () => new THREE.Mesh(dot, ink()));
    for (const mesh of [...this.lines, ...this.dots])
      this.add(Object.assign(mesh, { visible: false }));
  }

  draw(from, to) {
    const [line, dot] = [this.lines[this.#next], this.dots[this.#next]];
    this.#next = (this.#next + 1) % this.lines.length;
    line.visible = dot.visible = true;
    line.material.opacity = 1;
    line.position.copy(from);
    line.scale.z = from.distanceTo(to);
    line.lookAt(dot.position.copy(to));
  }

  fade(delta) {
    for (const { material } of this.lines) material.opacity *= Math.exp(-2 * delta);
  }
}

/** A round tower and two stepped walls, as one instanced mesh. */
export function bricks() {
  const shades = [blue, teal, gold, coral].map((color) => new THREE.Color(color));
  const shade = (share) => {
    const at = Math.floor(share * 2.999);
    return shades[at].clone().lerp(shades[at + 1], share * 2.999 - at);
  };
  const tower = range(18 * 14, (i) => {
    const row = Math.floor(i / 14);
    const turn = ((i + row / 2) * 2 * Math.PI) / 14;
    const position = [2.15 * Math.sin(turn), 0.2 + 0.4 * row, 2.15 * Math.cos(turn)];
    return { position, turn, color: shade(row / 17) };
  });
  const steps = (x) =>
    range(8, (row) =>
      range(8 - row, (i) => ({
        position: [x + 0.84 * (i + row / 2 - 3.5), 0.2 + 0.4 * row, 0],
        color: shade(row / 7),
      })),
    ).flat();
  const list = [...tower, ...steps(-6.4), ...steps(6.4)];
  const mesh = copies(new THREE.BoxGeometry(0.8, 0.4, 0.4), paint(0xffffff), list);
  return Object.assign(mesh, { name: 'brick', frustumCulled: false });
}
