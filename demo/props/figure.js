import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { COLORS, paint } from './parts.js';

const limbs = (side, x) => [
  [`${side} upper arm`, 'chest', [0.24 * x, 1.38, 0], -0.27, 0.062, 'shirt'],
  [`${side} forearm`, `${side} upper arm`, [0.24 * x, 1.11, 0], -0.24, 0.052, 'skin'],
  [`${side} hand`, `${side} forearm`, [0.24 * x, 0.85, 0], -0.04, 0.062, 'skin'],
  [`${side} thigh`, 'hips', [0.095 * x, 0.88, 0], -0.39, 0.085, 'trousers'],
  [`${side} shin`, `${side} thigh`, [0.095 * x, 0.49, 0], -0.36, 0.068, 'trousers'],
  [`${side} foot`, `${side} shin`, [0.095 * x, 0.07, -0.02], 0.13, 0.068, 'skin'],
];

// Name, parent, joint, length (upwards, or forwards for a foot), radius and colour.
const BONES = [
  ['hips', null, [0, 0.94, 0], 0.06, 0.165, 'trousers'],
  ['chest', 'hips', [0, 1.1, 0], 0.2, 0.185, 'shirt'],
  ['head', 'chest', [0, 1.61, 0], 0.04, 0.145, 'skin'],
  ...limbs('left', 1),
  ...limbs('right', -1),
];

/** Paints `geometry` and binds it to a bone, sharing what is near the joint with the parent. */
function bind(geometry, bone, color) {
  const [, parent, joint, , radius] = BONES[bone];
  const parentIndex = BONES.findIndex(([name]) => name === parent);
  const { position } = geometry.attributes;
  const [colors, indices, weights] = [[], [], []];
  for (let i = 0; i < position.count; i++) {
    const reach = Math.hypot(position.getX(i), position.getY(i), position.getZ(i)) / radius;
    const shared = parent ? 0.2 * (1 - THREE.MathUtils.smoothstep(reach, 1, 2)) : 0;
    colors.push(...new THREE.Color(color));
    indices.push(bone, Math.max(parentIndex, 0), 0, 0);
    weights.push(1 - shared, shared, 0, 0);
  }
  geometry.setAttribute('color', new THREE.Float32BufferAttribute(colors, 3));
  geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(indices, 4));
  geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(weights, 4));
  return geometry.translate(...joint);
}

function buildGeometry(colors) {
  const parts = BONES.map(([name, , , length, radius, color], bone) => {
    const part = new THREE.CapsuleGeometry(radius, Math.abs(length), 5, 14, 3);
    part.translate(0, length / 2, 0);
    if (name.endsWith('foot')) part.rotateX(Math.PI / 2);
    if (name === 'chest' || name === 'hips') part.scale(1, 1, 0.75);
    return bind(part, bone, colors[color]);
  });
  const visor = new THREE.CapsuleGeometry(0.055, 0.11, 4, 10).rotateZ(Math.PI / 2);
  return mergeGeometries([...parts, bind(visor.translate(0, 0.03, 0.1), 2, COLORS.navy)]);
}

/** A skinned person, 1.8 m tall, who faces +Z. */
export class Figure extends THREE.SkinnedMesh {
  #bones = {};
  #stride = 0;
  #pace = 0;
  #ownColors;

  constructor(name, shirt) {
    const geometry = buildGeometry({ shirt, skin: COLORS.chalk, trousers: COLORS.navy });
    super(geometry, paint(0xffffff, { vertexColors: true, roughness: 0.5 }));
    Object.assign(this, { name, castShadow: true, receiveShadow: true, frustumCulled: false });
    this.#ownColors = geometry.attributes.color.clone();
    for (const [boneName, parent, joint] of BONES) {
      const bone = Object.assign(new THREE.Bone(), { name: boneName });
      bone.position.set(...joint);
      (this.#bones[parent] ?? this).attach(bone);
      this.#bones[boneName] = bone;
    }
    this.updateMatrixWorld(true);
    this.bind(new THREE.Skeleton(Object.values(this.#bones)));
  }

  highlight(bone) {
    const { color, skinIndex } = this.geometry.attributes;
    color.copyArray(this.#ownColors.array).needsUpdate = true;
    for (let i = 0; i < color.count; i++) {
      if (this.skeleton.bones[skinIndex.getX(i)] === bone) color.setXYZ(i, 1, 0.02, 0.25);
    }
  }

  walk(speed, delta) {
    this.#pace = THREE.MathUtils.damp(this.#pace, Math.min(speed / 5, 1) ** 0.6, 12, delta);
    this.#stride += delta * (5 + 7 * this.#pace);
    const pace = this.#pace;
    this.#bones.chest.rotation.x = 0.18 * pace;
    this.#bones.hips.position.y = 0.94 - 0.05 * pace * Math.sin(this.#stride) ** 2;
    this.#eachSide((turn, sign) => {
      const swing = sign * Math.sin(this.#stride) * pace;
      turn('thigh', -0.8 * swing - 0.2 * pace);
      turn('shin', pace * (0.7 + 0.65 * sign * Math.cos(this.#stride)));
      turn('upper arm', 0.8 * swing, 0.12);
      turn('forearm', -0.15 - 1.1 * pace);
    });
  }

  dance(time) {
    const beat = 2.6 * time;
    const dip = 0.35 * (1 - Math.cos(2 * beat)) * 0.7;
    this.#bones.hips.position.y = 0.94 - 0.81 * (1 - Math.cos(dip));
    this.#bones.hips.rotation.y = 0.5 * Math.sin(beat / 2);
    this.#bones.chest.rotation.set(0, 0.4 * Math.sin(beat / 2), 0.16 * Math.sin(beat));
    this.#eachSide((turn, sign) => {
      turn('thigh', -dip, 0.1);
      turn('shin', 2 * dip);
      turn('foot', -dip);
      turn('upper arm', 0, 1.55 + 0.6 * sign * Math.sin(beat));
      turn('forearm', 0, 0.6 + 0.6 * sign * Math.sin(beat - 0.8));
    });
  }

  #eachSide(pose) {
    for (const [side, sign] of Object.entries({ left: 1, right: -1 })) {
      const turn = (name, back, out = 0) => {
        this.#bones[`${side} ${name}`].rotation.set(back, 0, sign * out);
      };
      pose(turn, sign);
    }
  }
}
