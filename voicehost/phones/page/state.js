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
  microphonePanel: false,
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

// The https page has a storage of its own, so the seat and the settings travel after the #, which no request holds.
const CARRIED = ["token", "speak", "echo"];

export function carried() {
  const kept = CARRIED.filter((key) => recall(key) != null).map((key) => [key, recall(key)]);
  return `${recall("code")}&${new URLSearchParams([...kept, ["microphone", ""]])}`;
}

export function arrive(hash) {
  const values = new URLSearchParams(hash.slice(1));
  remember("code", hash.split("&")[0].replace(/\D/g, "").slice(0, 12));
  if (!/^[0-9a-f]{32}$/.test(values.get("token"))) values.delete("token");
  for (const key of CARRIED) if (values.has(key)) remember(key, values.get(key));
  state.microphonePanel = values.has("microphone");
}

export function change(values) {
  Object.assign(state, values);
  state.render();
}
