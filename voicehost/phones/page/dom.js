// Builds elements, and patches the page to match them so that focus and half-typed words stay put.
// Strings only ever become text nodes or attribute values: nothing is parsed as markup.

import data from "./data.js";

const SVG_TAGS = new Set(["svg", "path", "polyline", "circle", "rect", "g"]);
const EVENTS = ["click", "submit", "change", "input", "keydown", "keyup", "blur", "focus", "pointerdown", "pointermove", "pointerup", "pointercancel"];

export const word = (key, values = {}) => data.words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);

// `tag` may carry classes: "p.note.small".
export function h(tag, attributes, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = SVG_TAGS.has(name)
    ? document.createElementNS("http://www.w3.org/2000/svg", name)
    : document.createElement(name);
  element.madeAs = tag;
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (key.startsWith("on")) element[key] = value;
    else if (key === "style") for (const name in value) element.style.setProperty(name, value[name]);
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  element.classList.add(...classes);
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const unseen = (...text) => h("span.unseen", null, text);

const identity = (node) => `${node.nodeName} ${node.id || node.dataset?.key || node.madeAs || ""}`;

export function patch(parent, wanted) {
  const spare = [...parent.childNodes];
  const pairs = wanted.map((fresh) => {
    const place = spare.findIndex((old) => identity(old) === identity(fresh));
    return [place < 0 ? null : spare.splice(place, 1)[0], fresh];
  });
  for (const old of spare) old.remove();
  pairs.forEach(([old, fresh], place) => {
    const node = old ?? fresh;
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place] ?? null);
    if (old) update(old, fresh);
  });
}

function update(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style") old.style.cssText = value; // the page's policy forbids setting it as an attribute
    else old.setAttribute(name, value);
  }
  for (const event of EVENTS) old[`on${event}`] = fresh[`on${event}`];
  patch(old, [...fresh.childNodes]);
}
