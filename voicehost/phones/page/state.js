// What the page knows: the host's latest view, and the little that is this screen's own.

export const isTable = location.pathname === "/table";

export const state = {
  view: null,
  online: false,
  joining: false,
  refusal: null,
  faceUp: null, // the key of the card that is showing
  looked: null, // the key of the last card that was
  number: null, // chosen for the next tap, in place of the host's offer
  drafts: {}, // what was typed in each box, in case it goes and comes back
  cell: [0, 0], // the pad's one tab stop
  render() {},
};

// Storage can be switched off; the seat then lasts as long as the page.
const fallback = new Map();

export function recall(key) {
  try {
    return localStorage.getItem(key) ?? fallback.get(key);
  } catch {
    return fallback.get(key);
  }
}

export function remember(key, value) {
  fallback.set(key, value);
  try {
    localStorage.setItem(key, value);
  } catch {
    // The fallback has it.
  }
}

export function change(values) {
  Object.assign(state, values);
  state.render();
}
