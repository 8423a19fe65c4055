import { Vector2 } from 'three';

const STICK_RADIUS = 48;
const CLICK_SLACK = 6;

/** Keys, clicks and a drawn touch stick, for one scene. It stops listening when `signal` aborts. */
export class Input {
  /** Whether a finger on the left half of the screen is a stick. */
  hasStick = false;
  #stick = new Vector2();
  #stickPress = null;
  #held = new Set();
  #canvas;
  #signal;

  constructor(canvas, signal) {
    this.#canvas = canvas;
    this.#signal = signal;
    this.on('keydown', (event) => this.#held.add(event.code), window);
    this.on('keyup', (event) => this.#held.delete(event.code), window);
    this.on('blur', () => this.#held.clear(), window);
    this.on('pointerdown', (event) => this.#pressStick(event));
    this.on('pointermove', (event) => this.#moveStick(event));
    this.on('pointerup', (event) => this.#releaseStick(event));
    this.on('pointercancel', (event) => this.#releaseStick(event));
  }

  get right() {
    return this.#axis(this.#stick.x, ['KeyD', 'ArrowRight'], ['KeyA', 'ArrowLeft']);
  }

  get forward() {
    return this.#axis(this.#stick.y, ['KeyW', 'ArrowUp'], ['KeyS', 'ArrowDown']);
  }

  isHeld(code) {
    return this.#held.has(code);
  }

  /** Listens ahead of the camera controls, so that a scene can take an event from them. */
  on(type, listener, target = this.#canvas) {
    target.addEventListener(type, listener, { signal: this.#signal, capture: true });
  }

  /** Calls `listener(pointer, event)` for each click or tap that is not the end of a drag. */
  onClick(listener) {
    const start = new Vector2();
    this.on('pointerdown', (event) => start.set(event.clientX, event.clientY));
    this.on('click', (event) => {
      const moved = Math.hypot(event.clientX - start.x, event.clientY - start.y);
      if (moved <= CLICK_SLACK) listener(this.pointer(event), event);
    });
  }

  /** Where the event points, as `Raycaster.setFromCamera` takes it. */
  pointer({ clientX, clientY }) {
    if (document.pointerLockElement) return new Vector2();
    return new Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight);
  }

  #axis(stick, more, less) {
    const any = (codes) => Number(codes.some((code) => this.#held.has(code)));
    return any(more) - any(less) || stick;
  }

  #pressStick(event) {
    if (!this.hasStick || this.#stickPress || event.pointerType !== 'touch') return;
    if (event.clientX >= innerWidth / 2) return;
    this.#stickPress = event;
    this.#moveStick(event);
  }

  #moveStick({ pointerId, clientX, clientY }) {
    const press = this.#stickPress;
    if (pointerId !== press?.pointerId) return;
    this.#stick.set(clientX - press.clientX, press.clientY - clientY);
    const { x, y } = this.#stick.clone().clampLength(0, STICK_RADIUS);
    this.#stick.divideScalar(STICK_RADIUS).clampScalar(-1, 1);
    const ring = document.querySelector('#stick');
    ring.hidden = false;
    Object.assign(ring.style, { left: `${press.clientX}px`, top: `${press.clientY}px` });
    ring.firstChild.style.translate = `${x}px ${-y}px`;
  }

  #releaseStick({ pointerId }) {
    if (pointerId !== this.#stickPress?.pointerId) return;
    this.#stickPress = null;
    this.#stick.set(0, 0);
    document.querySelector('#stick').hidden = true;
  }
}
