import { MathUtils, NeutralToneMapping, Vector3, WebGLRenderer } from 'three';
import { CollisionWorld, CollisionWorldHelper } from 'three-collide';
import { showFault } from './notices.js';
import { Stage } from './stage.js';

const focus = new Vector3();

/** Runs one scene at a time. */
export class Player {
  stage = null;
  /** What the scene's function returned. */
  running = null;
  helper = null;
  #tree = { isShown: false, depth: 4 };

  constructor(canvas) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.renderer.toneMapping = NeutralToneMapping;
    addEventListener('resize', () => this.#resize());
    document.addEventListener('pointerlockchange', () => {
      document.querySelector('#crosshair').hidden = !document.pointerLockElement;
    });
  }

  /** Replaces the present scene, but only once the new one is whole. */
  async open(fillStage) {
    const stage = new Stage(await CollisionWorld.create(), this.renderer.domElement);
    let running;
    try {
      running = await fillStage(stage);
    } catch (error) {
      stage.dispose();
      throw error;
    }
    this.helper?.dispose();
    this.running?.controls?.dispose();
    this.stage?.dispose();
    Object.assign(this, { stage, running, helper: null });
    stage.world.addEventListener('error', ({ error }) => showFault(error));
    stage.readout.showHelp(running.help);
    this.#showSettings();
    this.#remakeHelper();
    this.#resize();
  }

  simulate(delta) {
    if (!this.stage) return;
    this.running.beforeStep?.(delta);
    const start = performance.now();
    const { events } = this.stage.world.step(delta);
    this.stage.readout.record(delta, performance.now() - start, events);
    this.running.afterStep?.(delta);
  }

  draw() {
    if (!this.stage) return;
    const { scene, camera, world, daylight, readout } = this.stage;
    daylight.follow(camera, this.running.focus.getWorldPosition(focus));
    this.helper?.update();
    readout.show(world);
    this.renderer.render(scene, camera);
  }

  #showSettings() {
    const { settings } = this.stage;
    const remake = () => this.#remakeHelper();
    settings.add(this.#tree, 'isShown').name('Show the tree').onChange(remake);
    settings.add(this.#tree, 'depth', 0, 10, 1).name('Tree depth').onChange(remake);
    settings.open(innerWidth > 640 && innerHeight > 420);
    document.querySelector('#settings').append(settings.domElement);
  }

  #remakeHelper() {
    this.helper?.removeFromParent().dispose();
    this.helper = null;
    // A dim scene lets the lines stand out.
    this.renderer.toneMappingExposure = this.#tree.isShown ? 0.2 : 1;
    document.querySelector('#legend').hidden = !this.#tree.isShown;
    if (!this.#tree.isShown) return;
    const { world, scene, daylight } = this.stage;
    const options = { depth: this.#tree.depth, center: focus, radius: daylight.reach / 2 };
    this.helper = new CollisionWorldHelper(world, options);
    scene.add(this.helper);
  }

  #resize() {
    if (!this.stage) return;
    const { camera } = this.stage;
    camera.aspect = innerWidth / innerHeight;
    // An upright phone would otherwise see only a sliver of the scene.
    camera.fov = MathUtils.clamp(55 / camera.aspect, 55, 85);
    camera.updateProjectionMatrix();
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(innerWidth, innerHeight, false);
  }
}
