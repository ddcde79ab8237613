// Finds and fills the elements of index.html.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function typedElement(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no #${id}.`);
  return found;
}

/** @param {string} id */
export function element(id) {
  return typedElement(id, HTMLElement);
}

/**
 * Shows a part of the page that has a line of text and a block of detail.
 * @param {"cover" | "notice" | "report"} id
 * @param {string} text
 * @param {string} detail
 */
export function say(id, text, detail = "") {
  element(`${id}-text`).textContent = text;
  element(`${id}-detail`).textContent = detail;
  element(`${id}-detail`).hidden = detail === "";
  element(id).hidden = false;
}

/**
 * @param {string} label
 * @param {() => unknown} act
 */
export function button(label, act) {
  const made = Object.assign(document.createElement("button"), { type: "button", textContent: label });
  made.addEventListener("click", act);
  return made;
}

/** @param {unknown} error */
export function causeOf(error) {
  return error instanceof Error ? error.message : String(error);
}

export const canvas = typedElement("glcanvas", HTMLCanvasElement);
