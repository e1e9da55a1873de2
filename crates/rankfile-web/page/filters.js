// Which games the explorer, the list and the player's page are about.

import { field, find, on } from "./dom.js";

/** Typing must pause for so many milliseconds before the games are searched. */
const PAUSE = 250;

class Filters extends EventTarget {
  /** The id of a file that was dropped on the page. @type {string | undefined} */
  library;
  #form = find("#filters", HTMLFormElement);
  #timer = 0;

  constructor() {
    super();
    const soon = () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#changed(), PAUSE);
    };
    for (const event of ["input", "reset", "submit"]) on("#filters", event, soon);
  }

  /** The fields that are filled in. @returns {Record<string, string>} */
  values() {
    const entries = [...new FormData(this.#form)].map(([name, value]) => [name, String(value).trim()]);
    return Object.fromEntries(entries.filter(([, value]) => value));
  }

  /** The same as the server takes them. */
  query() {
    const { event, ...others } = this.values();
    return { ...others, tag: event && `Event~${event}`, library: this.library };
  }

  /** Fills these fields in, and clears the others. @param {Record<string, string | undefined>} values */
  set(values, library = this.library) {
    for (const [name] of new FormData(this.#form)) field(this.#form, name).value = values[name] ?? "";
    this.library = library || undefined;
    this.#changed();
  }

  #changed() {
    const hidden = Object.keys(this.values()).filter((name) => !["player", "color"].includes(name));
    find("#filter-count").textContent = hidden.length ? `(${hidden.length} set)` : "";
    this.dispatchEvent(new Event("change"));
  }
}

export const filters = new Filters();
