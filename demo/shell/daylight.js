import * as THREE from 'three';

const HAZE = 0xdfecf0;
const ZENITH = 0x4f9be0;
const SHADOW_TEXELS = 2048;
const TO_SUN = new THREE.Vector3(-0.55, 0.72, 0.5).normalize();
const SUN_FRAME = new THREE.Quaternion().setFromRotationMatrix(
  new THREE.Matrix4().lookAt(TO_SUN, new THREE.Vector3(), THREE.Object3D.DEFAULT_UP),
);

function skyDome() {
  const geometry = new THREE.SphereGeometry(1, 16, 48);
  const { position } = geometry.attributes;
  const colors = Array.from({ length: position.count }, (_, i) => {
    const share = 1 - (1 - Math.max(position.getY(i), 0)) ** 5;
    return new THREE.Color(HAZE).lerp(new THREE.Color(ZENITH), share).toArray();
  });
  geometry.setAttribute('color', new THREE.Float32BufferAttribute(colors.flat(), 3));
  const material = new THREE.MeshBasicMaterial({
    vertexColors: true,
    side: THREE.BackSide,
    fog: false,
    toneMapped: false,
    depthWrite: false,
    depthTest: false,
  });
  const dome = new THREE.Mesh(geometry, material);
  dome.renderOrder = -1;
  return dome;
}

/** Sky, sun and shadows that go along with the viewer. `quaternion` turns +Y to the local up. */
export class Daylight {
  quaternion = new THREE.Quaternion();
  /** Half the width of the area that has shadows. */
  reach = 26;
  sun = new THREE.DirectionalLight(0xfff3e0, 2.5);
  ambience = new THREE.HemisphereLight(0xd9e8ff, 0xe6d3c0, 2.1);
  #sky = skyDome();

  constructor(scene) {
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(SHADOW_TEXELS);
    this.sun.shadow.radius = 2;
    scene.add(this.sun, this.sun.target, this.ambience, this.#sky);
    scene.fog = new THREE.Fog(HAZE, 50, 420);
  }

  /** For unknown models: a lamp for rooms that the sun misses. */
  lightInteriors(scene, camera) {
    const lamp = new THREE.PointLight(0xffe9cf, 2, 0, 0.4);
    lamp.position.set(0.5, 0.5, 0);
    scene.add(camera.add(lamp));
    this.ambience.intensity = 1.9;
    this.ambience.groundColor.set(0xa39485);
    this.sun.intensity = 1.35;
  }

  follow(camera, focus) {
    const { sun, reach, quaternion } = this;
    camera.getWorldPosition(this.#sky.position);
    this.#sky.quaternion.copy(quaternion);
    this.ambience.position.set(0, 1, 0).applyQuaternion(quaternion);

    // Moving by whole texels keeps the shadows' edges from crawling.
    const texel = (2 * reach) / SHADOW_TEXELS;
    const frame = quaternion.clone().multiply(SUN_FRAME);
    const center = sun.target.position.copy(focus).applyQuaternion(frame.clone().invert());
    center.divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(frame);
    sun.position
      .set(0, 0, 2 * reach)
      .applyQuaternion(frame)
      .add(center);
    sun.shadow.normalBias = 2 * texel;
    const view = sun.shadow.camera;
    Object.assign(view, { left: -reach, right: reach, top: reach, bottom: -reach, far: 4 * reach });
    view.up.copy(this.ambience.position);
    view.updateProjectionMatrix();
  }
}
