// A phone shows its keyboard only for a field of the page's own, so a hidden one takes the letters for the game.

import { canvas, element, typedElement } from "./elements.js";

/** miniquad's codes. */
const [ENTER, BACKSPACE] = [257, 259];
/** A keyboard says nothing of Backspace in an empty field. */
const FILLER = "    ";

const field = typedElement("typing", HTMLInputElement);
const button = element("type");

/** @param {boolean} isWanted */
export function offerTyping(isWanted) {
  button.hidden = !isWanted;
  if (!isWanted && document.activeElement === field) canvas.focus();
}

/** @param {EventTarget | null} target */
export function isTypingField(target) {
  return target === field;
}

/** @param {import("./input.js").Send} send */
export function listenToTyping(send) {
  let known = [...FILLER];
  /** @param {number} key */
  const tap = (key) =>
    send((game) => {
      game.key_down(key, 0, false);
      game.key_up(key, 0);
    });
  const refill = () => {
    [field.value, known] = [FILLER, [...FILLER]];
  };
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", () => {
    refill();
    field.focus();
  });
  // A keyboard may rewrite a whole word, so this goes by what has changed.
  field.addEventListener("input", () => {
    const now = [...field.value];
    let same = 0;
    while (same < now.length && now[same] === known[same]) same++;
    for (const _ of known.slice(same)) tap(BACKSPACE);
    for (const letter of now.slice(same)) send((game) => game.key_press(letter.codePointAt(0) ?? 0));
    known = now;
    if (now.length < 2) refill();
  });
  field.addEventListener("keydown", (event) => {
    if (event.key === "Enter") tap(ENTER);
  });
}
