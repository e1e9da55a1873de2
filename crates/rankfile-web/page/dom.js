// Makes and finds elements. Text is only ever added as text, never as markup.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | EventListener>} Attributes */

/**
 * @template {Element} T
 * @param {T} element @param {Attributes} attributes @param {(Child | Child[])[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value || value === 0) element.setAttribute(name, String(value));
  }
  setChildren(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Attributes} [attributes] @param {(Child | Child[])[]} children
 */
export function make(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} [attributes] @param {(Child | Child[])[]} children */
export function makeSvg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Element} element @param {(Child | Child[])[]} children */
export function setChildren(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat()) {
    if (child || child === 0) element.append(typeof child === "number" ? String(child) : child);
  }
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector @param {new () => T} [_kind] is there for the type checker
 */
export function find(selector, _kind) {
  const found = document.querySelector(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return /** @type {T} */ (found);
}

/** @param {HTMLFormElement} form @param {string} name */
export function field(form, name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/** @param {Piece} piece */
export function pieceImage(piece) {
  return make("img", { src: `shapes/${piece.shape}`, alt: "", draggable: "false" });
}

/** A button that looks like text. @param {Child | Child[]} text @param {() => unknown} act */
export function link(text, act) {
  /** @param {Event} event */
  function onclick(event) {
    event.stopPropagation();
    attempt(act);
  }
  return make("button", { type: "button", class: "link", onclick }, text);
}

/** Tells the user what has gone wrong, or with no text, that nothing has. */
export function say(text = "") {
  find("#message").textContent = text;
}

/** Runs what the user has asked for, and says why if it fails. @param {() => unknown} act */
export async function attempt(act) {
  try {
    await act();
  } catch (error) {
    if (error instanceof Error && error.name !== "AbortError") say(error.message);
  }
}

/** @param {string} selector @param {string} event @param {(event: Event) => unknown} act */
export function on(selector, event, act) {
  find(selector).addEventListener(event, (happened) => {
    if (event === "submit") happened.preventDefault();
    attempt(() => act(happened));
  });
}
