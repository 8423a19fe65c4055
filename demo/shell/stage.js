import GUI from 'lil-gui';
import { PerspectiveCamera, Scene } from 'three';
import { Daylight } from './daylight.js';
import { Input } from './input.js';
import { Readout } from './readout.js';

/**
 * What a scene is given. A scene is a function that fills a stage, and returns:
 * - `help`: the controls to show;
 * - `focus`: the object around which shadows and the tree are drawn;
 * - `beforeStep(delta)` and `afterStep(delta)`, if it has work to do in a frame;
 * - `controls`, if it has any that must be disposed of.
 */
export class Stage {
  scene = new Scene();
  camera = new PerspectiveCamera(55, 1, 0.1, 2000);
  daylight = new Daylight(this.scene);
  readout = new Readout();
  settings = new GUI({ autoPlace: false, title: 'Settings' });
  #life = new AbortController();

  constructor(world, canvas) {
    this.world = world;
    this.canvas = canvas;
    this.input = new Input(canvas, this.#life.signal);
    // The panel keeps key presses to itself for as long as it has the focus.
    this.settings.onFinishChange(() => setTimeout(() => document.activeElement.blur()));
    this.settings.domElement.addEventListener('click', ({ detail, target }) => {
      if (detail > 0) target.closest('button')?.blur();
    });
  }

  dispose() {
    this.#life.abort();
    this.settings.destroy();
    this.world.dispose();
    this.scene.traverse((object) => {
      object.geometry?.dispose();
      object.skeleton?.dispose();
      if (object.isLight || object.isInstancedMesh) object.dispose();
      for (const material of [object.material ?? []].flat()) {
        for (const value of Object.values(material)) if (value?.isTexture) value.dispose();
        material.dispose();
      }
    });
  }
}
