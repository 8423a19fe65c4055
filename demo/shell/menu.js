/** The row of scene buttons. */
export class Menu {
  #buttons = new Map();

  add(name, choose) {
    const button = document.createElement('button');
    button.textContent = name[0].toUpperCase() + name.slice(1);
    button.addEventListener('click', (event) => {
      // Space would otherwise press it again instead of jumping. A keyboard's click has no detail.
      if (event.detail > 0) button.blur();
      choose();
    });
    document.querySelector('nav').append(button);
    this.#buttons.set(name, button);
  }

  mark(current) {
    for (const [name, button] of this.#buttons) button.ariaCurrent = String(name === current);
  }
}
