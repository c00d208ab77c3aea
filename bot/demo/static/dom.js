/**
 * A new element. Strings become text nodes: nothing on this page is ever parsed as HTML.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} [properties]
 * @param {(Node | string | false | undefined)[]} children Those that are empty are left out.
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * One of index.html's elements.
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page has no #${id}`);
  return element;
}

/**
 * Say what went wrong, above the composer. No text clears it.
 * @param {string} [text]
 */
export function notify(text = "") {
  byId("notice", HTMLElement).textContent = text;
}
