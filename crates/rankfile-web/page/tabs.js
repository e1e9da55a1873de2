// Which panel is open.

import { find } from "./dom.js";

class Tabs extends EventTarget {
  current = "";
  #buttons = [...find("#tabs").querySelectorAll("button")];
  #names = this.#buttons.map((button) => button.getAttribute("aria-controls") ?? "");

  constructor() {
    super();
    this.#buttons.forEach((button, place) => {
      button.addEventListener("click", () => this.select(this.#names[place]));
      button.addEventListener("keydown", (event) => {
        const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
        // After a click, the arrow keys still step through the game.
        if (!step || button.dataset.clicked) return;
        event.stopPropagation();
        const next = this.#buttons.at((place + step) % this.#buttons.length);
        next?.focus();
        next?.click();
      });
      button.addEventListener("pointerdown", () => (button.dataset.clicked = "yes"));
      button.addEventListener("blur", () => delete button.dataset.clicked);
    });
  }

  /** @param {string} name */
  select(name) {
    this.current = this.#names.includes(name) ? name : this.#names[0];
    this.#buttons.forEach((button, place) => {
      const isCurrent = this.#names[place] === this.current;
      button.ariaSelected = String(isCurrent);
      button.tabIndex = isCurrent ? 0 : -1;
      find(`#${this.#names[place]}`).hidden = !isCurrent;
    });
    find("#filters").hidden = !["explorer", "games", "player"].includes(this.current);
    this.dispatchEvent(new Event("change"));
  }

  /** Whether the board shows an arrangement that is being edited, and not the study. */
  isEditing() {
    return ["setup", "free"].includes(this.current);
  }

  /**
   * Calls `refresh` when a panel opens, and returns a function that does so if it is open.
   * @param {string} name @param {() => unknown} refresh
   */
  whileOpen(name, refresh) {
    const ifOpen = () => this.current === name && refresh();
    this.addEventListener("change", ifOpen);
    return ifOpen;
  }
}

export const tabs = new Tabs();
