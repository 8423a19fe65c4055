/** @typedef {Record<'forward' | 'back' | 'left' | 'right' | 'run' | 'jump', string[]>} RoamKeys */

const BUTTON_LIKE_INPUTS = /^(button|checkbox|color|file|image|radio|range|reset|submit)$/;

/**
 * The innermost element, which `target` hides when it is in a shadow tree.
 * @param {Event} event
 */
function elementOf(event) {
  return /** @type {HTMLInputElement} */ (event.composedPath()[0]);
}

/** @param {HTMLInputElement} element */
function takesText({ tagName, type, isContentEditable }) {
  if (tagName === 'INPUT') return !BUTTON_LIKE_INPUTS.test(type);
  return isContentEditable || tagName === 'TEXTAREA' || tagName === 'SELECT';
}

/** @param {KeyboardEvent} event */
function belongsToPage(event) {
  const element = elementOf(event);
  if (event.ctrlKey || event.metaKey || event.altKey || takesText(element)) return true;
  if (event.code === 'Space') return /^(BUTTON|INPUT|SUMMARY)$/.test(element.tagName);
  return event.code.startsWith('Arrow') && element.tagName === 'INPUT';
}

/** The keys held, by their place on the keyboard, so that W, A, S, D work in every layout. */
export class Keyboard {
  right = 0;
  forward = 0;
  isRunning = false;
  /** Stays set until the reader clears it, so that a tap between two frames is not lost. */
  wantsJump = false;

  /** @type {Set<string>} */
  #held = new Set();
  #controls;

  /** @param {{ enabled: boolean, keys: RoamKeys }} controls */
  constructor(controls) {
    this.#controls = controls;
  }

  /**
   * @param {Window} window
   * @param {AbortSignal} signal
   */
  listen(window, signal) {
    const early = { signal, capture: true };
    window.addEventListener('keydown', (event) => this.#press(event), { signal });
    window.addEventListener('keyup', (event) => this.#release(event), early);
    window.addEventListener(
      'focusin',
      (event) => takesText(elementOf(event)) && this.reset(),
      early,
    );
    window.addEventListener('contextmenu', () => this.reset(), { signal });
  }

  reset() {
    this.#held.clear();
    this.wantsJump = false;
    this.#sum();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    // macOS sends no keyup for a key that is let go while Command is down.
    if (event.metaKey) this.reset();
    const { enabled, keys } = this.#controls;
    const isBound = Object.values(keys).some((codes) => codes.includes(event.code));
    if (!enabled || !isBound || belongsToPage(event)) return;
    event.preventDefault();
    if (!event.repeat && keys.jump.includes(event.code)) this.wantsJump = true;
    this.#held.add(event.code);
    this.#sum();
  }

  /** @param {KeyboardEvent} event */
  #release(event) {
    this.#held.delete(event.code);
    this.#sum();
  }

  #sum() {
    const { keys } = this.#controls;
    const held = (/** @type {string[]} */ codes) => +codes.some((code) => this.#held.has(code));
    this.right = held(keys.right) - held(keys.left);
    this.forward = held(keys.forward) - held(keys.back);
    this.isRunning = held(keys.run) > 0;
  }
}
