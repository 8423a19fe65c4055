import { Vector2 } from 'three';

// Lengths are in CSS pixels.
const LOCKED_RADIANS_PER_PIXEL = 0.0022;
const DRAG_RADIANS_PER_PIXEL = 0.005;
const STICK_RADIUS = 48;
const TAP_SLACK = 6;
const TAP_MILLISECONDS = 300;

/**
 * @typedef {object} Press
 * @property {PointerEvent} first
 * @property {PointerEvent} last
 * @property {boolean} isStick
 * @property {boolean} hasMoved
 */

/** The mouse, locked or dragged, and fingers: one on the left half is a stick, and others look. */
export class Pointers {
  /** Radians to the right and down, summed until the reader clears them. */
  look = new Vector2();
  /** Right and forward, in radii of the stick. */
  stick = new Vector2();
  wantsJump = false;

  /** @type {Map<number, Press>} */
  #presses = new Map();
  #clickLocks = false;
  #controls;

  /** @param {{ enabled: boolean }} controls */
  constructor(controls) {
    this.#controls = controls;
  }

  /**
   * @param {HTMLElement} element
   * @param {AbortSignal} signal
   */
  listen(element, signal) {
    const page = element.ownerDocument;
    element.addEventListener('pointerdown', (event) => this.#press(event, element), { signal });
    element.addEventListener('click', (event) => this.#lock(event, element), { signal });
    // A drag goes on beyond the element's edge.
    page.addEventListener('pointermove', (event) => this.#move(event, element), { signal });
    page.addEventListener('pointerup', (event) => this.#release(event), { signal });
    page.addEventListener('pointercancel', (event) => this.#release(event), { signal });

    const { touchAction } = element.style;
    element.style.touchAction = 'none';
    signal.addEventListener('abort', () => {
      element.style.touchAction = touchAction;
      if (isLocked(element)) page.exitPointerLock();
    });
  }

  reset() {
    this.#presses.clear();
    this.look.set(0, 0);
    this.stick.set(0, 0);
    this.wantsJump = false;
  }

  /**
   * @param {PointerEvent} event
   * @param {HTMLElement} element
   */
  #press(event, element) {
    this.#clickLocks = false;
    if (!this.#controls.enabled) return;
    const { left, width } = element.getBoundingClientRect();
    const isStick =
      event.pointerType === 'touch' &&
      event.clientX < left + width / 2 &&
      ![...this.#presses.values()].some((press) => press.isStick);
    this.#presses.set(event.pointerId, { first: event, last: event, isStick, hasMoved: false });
  }

  /**
   * @param {PointerEvent} event
   * @param {HTMLElement} element
   */
  #move(event, element) {
    if (!this.#controls.enabled) return;
    if (event.pointerType === 'mouse' && isLocked(element)) {
      this.look.x += event.movementX * LOCKED_RADIANS_PER_PIXEL;
      this.look.y += event.movementY * LOCKED_RADIANS_PER_PIXEL;
      return;
    }
    const press = this.#presses.get(event.pointerId);
    if (!press) return;
    // A context menu swallows the release of the button that opened it.
    if (event.pointerType === 'mouse' && event.buttons === 0) {
      this.#presses.delete(event.pointerId);
      return;
    }
    const right = event.clientX - press.first.clientX;
    const up = press.first.clientY - event.clientY;
    press.hasMoved ||= Math.hypot(right, up) > TAP_SLACK;
    if (!press.isStick) {
      this.look.x += (event.clientX - press.last.clientX) * DRAG_RADIANS_PER_PIXEL;
      this.look.y += (event.clientY - press.last.clientY) * DRAG_RADIANS_PER_PIXEL;
    } else if (press.hasMoved) {
      this.stick.set(right, up).divideScalar(STICK_RADIUS);
    }
    press.last = event;
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const press = this.#presses.get(event.pointerId);
    if (!press) return;
    this.#presses.delete(event.pointerId);
    if (press.isStick) this.stick.set(0, 0);
    if (press.hasMoved || event.type === 'pointercancel') return;
    if (event.pointerType === 'mouse') this.#clickLocks = true;
    else if (event.timeStamp - press.first.timeStamp < TAP_MILLISECONDS) this.wantsJump = true;
  }

  /**
   * @param {MouseEvent} event
   * @param {HTMLElement} element
   */
  async #lock(event, element) {
    if (!this.#clickLocks || event.defaultPrevented || isLocked(element)) return;
    try {
      await element.requestPointerLock();
    } catch {
      // Sandboxed frames and some browsers have no pointer lock. Dragging still looks around.
    }
  }
}

/** @param {HTMLElement} element */
function isLocked(element) {
  return /** @type {Document} */ (element.getRootNode()).pointerLockElement === element;
}
