// Small helpers for the document. Strings only ever become text nodes, never markup.

/**
 * @template {Element} [Kind=HTMLElement]
 * @param {string} id
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`the page has no suitable #${id}`);
  return /** @type {Kind} */ (/** @type {Element} */ (found));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Leaves equal text alone, so that a live region does not repeat itself.
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Leaves an equal value alone, since writing it would close an open list or move the caret.
 * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} field
 * @param {string} value
 */
export function setValue(field, value) {
  if (field.value !== value) field.value = value;
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard's focus.
 * @param {Element} button
 * @param {boolean} isAvailable
 */
export function setAvailable(button, isAvailable) {
  button.setAttribute("aria-disabled", String(!isAvailable));
}

/** @param {EventTarget | null} target */
export const isField = (target) =>
  target instanceof Element && target.matches("textarea, select, input:not([type=checkbox]), dialog *");

/**
 * A click handler that ignores the second click of a double one, by which time something else may be under the pointer.
 * @type {(action: () => void) => (event: MouseEvent) => void}
 */
export const onSingleClick = (action) => (event) => void (event.detail > 1 || action());

/**
 * If drawing hides or removes what has the keyboard's focus, that goes to the nearest thing around it.
 * @param {() => void} draw
 */
export function keepingFocus(draw) {
  const around = [];
  for (let part = document.activeElement; part?.closest("main"); part = part.parentElement) around.push(part);
  draw();
  /** @param {Element | null} part */
  const isShown = (part) => !!part?.isConnected && part !== document.body && !part.closest("[hidden]");
  const nearest = isShown(document.activeElement) ? undefined : around.find(isShown);
  if (!(nearest instanceof HTMLElement)) return;
  if (nearest.tabIndex < 0) nearest.tabIndex = -1;
  nearest.focus({ preventScroll: true });
}

/**
 * Replaces a list's rows, and moves the keyboard's focus to the button that took its button's place.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} rows
 */
export function replaceRows(list, rows) {
  const buttons = () => [...list.querySelectorAll("button")];
  const focused = buttons().findIndex((button) => button === document.activeElement);
  list.replaceChildren(...rows);
  if (focused >= 0) (buttons()[focused] ?? buttons().at(-1))?.focus({ preventScroll: true });
}
