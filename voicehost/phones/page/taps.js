// A thumb is slower than the page: the second half of a double tap must not land on what has just appeared.

const SETTLE = 450; // milliseconds

const timers = {};
let last = {};

// For a moment, base.css lets no tap reach the `buttons`, or `everything`.
export function settle(what) {
  document.body.classList.add(`hold-${what}`);
  clearTimeout(timers[what]);
  timers[what] = setTimeout(() => document.body.classList.remove(`hold-${what}`), SETTLE);
}

// Also true of a key that bounces.
export function isRepeat(move) {
  const repeat = move === last.move && performance.now() - last.at < SETTLE;
  last = { move, at: performance.now() };
  return repeat;
}

export function once(move, act) {
  if (isRepeat(move)) return;
  settle("buttons");
  act();
}
