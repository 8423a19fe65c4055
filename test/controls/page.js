import { setMaxListeners } from 'node:events';

// Node warns when over ten listeners share a signal. Browsers have no such limit.
setMaxListeners(20);

/** Just enough of a page for the controls: events go to the element, its document and its window. */
export function fakePage() {
  const window = new EventTarget();
  const document = Object.assign(new EventTarget(), {
    defaultView: window,
    pointerLockElement: null,
    exitPointerLock() {
      document.pointerLockElement = null;
    },
  });
  const element = Object.assign(new EventTarget(), {
    tagName: 'CANVAS',
    ownerDocument: document,
    style: { touchAction: 'pan-y' },
    getRootNode: () => document,
    getBoundingClientRect: () => ({ left: 0, width: 800 }),
    requestPointerLock() {
      document.pointerLockElement = element;
    },
  });

  function send(type, fields = {}, source = element) {
    const event = Object.assign(new Event(type, { cancelable: true }), fields);
    event.composedPath = () => [source];
    for (const target of [element, document, window]) target.dispatchEvent(event);
    return event;
  }

  function pointer(pointerType, pointerId) {
    const at = (type) => (clientX, clientY) =>
      send(type, { pointerType, pointerId, clientX, clientY });
    return { down: at('pointerdown'), move: at('pointermove'), up: at('pointerup') };
  }

  return {
    element,
    document,
    send,
    press: (...codes) => codes.map((code) => send('keydown', { code })),
    release: (...codes) => codes.map((code) => send('keyup', { code })),
    mouse: pointer('mouse', 1),
    finger: (id) => pointer('touch', 10 + id),
  };
}
