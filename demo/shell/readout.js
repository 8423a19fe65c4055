const EVENT_LINES = 5;
const SECONDS_BETWEEN_UPDATES = 0.25;

const find = (id) => document.getElementById(id);
const count = (number, one, many) => `${number.toLocaleString('en')} ${number === 1 ? one : many}`;

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function nameOf(object, bone) {
  let named = object;
  while (named && !named.name) named = named.parent;
  return [named?.name ?? 'mesh', bone?.name].filter(Boolean).join(' ');
}

/** The text over a scene: its help and caption, the time of a step, and the latest events. */
export class Readout {
  caption = '';
  #events = [];
  #milliseconds = 0;
  #steps = 0;
  #age = Infinity;

  /** `help` has `keys` and `touch`, each of which maps what to do to what it does. */
  showHelp(help) {
    const lines = matchMedia('(pointer: coarse)').matches ? help.touch : help.keys;
    const item = ([input, effect]) => element('span', element('kbd', input), ` ${effect}`);
    find('help').replaceChildren(...Object.entries(lines).map(item));
  }

  record(delta, milliseconds, events) {
    this.#age += delta;
    this.#milliseconds += milliseconds;
    this.#steps++;
    for (const { type, objectA, objectB, boneA, boneB } of events.slice(-EVENT_LINES)) {
      this.#events.unshift([type, ` ${nameOf(objectA, boneA)} · ${nameOf(objectB, boneB)}`]);
      this.#events.splice(EVENT_LINES);
    }
  }

  show(world) {
    if (find('caption').textContent !== this.caption) find('caption').textContent = this.caption;
    if (this.#age < SECONDS_BETWEEN_UPDATES || this.#steps === 0) return;
    const { bodies, triangles } = world.stats;
    find('step-time').textContent = (this.#milliseconds / this.#steps).toFixed(2);
    find('counts').textContent =
      `${count(bodies, 'body', 'bodies')} · ${count(triangles, 'triangle', 'triangles')}`;
    const line = ([type, names]) => element('li', element('span', type), names);
    find('events').replaceChildren(...this.#events.map(line));
    this.#age = this.#milliseconds = this.#steps = 0;
  }
}
