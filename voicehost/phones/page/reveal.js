// Everyone's drawings beside the card. The table display first shows each one large, as it was drawn.

import { drawing } from "./canvas.js";
import { h, word } from "./dom.js";
import { smallPad } from "./pad.js";
import { colour, picture } from "./parts.js";
import { state } from "./state.js";

const TURN = 3500; // milliseconds for each drawing
const QUICK_TURN = 2200;
const CROWD = 5; // more drawings than this get the quick turn
const ROWS = [1, 2, 3];

let show = {}; // { id, place, timer }

const isDrawn = (it) => Boolean(it.pad || it.strokes?.length);

function art(it) {
  if (it.original) return it.picture ? picture(it) : h("p.blank.said", null, it.answer);
  if (it.pad) return smallPad(it.pad, it.shapes);
  if (isDrawn(it)) return drawing(it.strokes, word("drawing_of", it));
  return h("p.blank", { class: it.said && "said" }, it.said || word("on_paper"));
}

function work(it) {
  const verdict = it.right == null ? null : it.right ? "right" : "wrong";
  const said = it.said === "" ? word("passed") : isDrawn(it) && it.said;
  return h("li.work", { class: it.original ? "original" : colour(it), "data-key": it.original ?? it.name },
    h("div.paper", null, art(it)),
    h("p.label", null, h("bdi", null, it.name), " ", said && h("b", null, said)),
    verdict && h("span.verdict", { class: verdict }, word(verdict)));
}

// The style sheet takes whichever number of rows makes them largest.
function gallery(works) {
  const style = Object.fromEntries(ROWS.map((rows) => [`--across-${rows}`, Math.ceil(works.length / rows)]));
  return works.length > 0 && h("ul.gallery", { style }, works.map(work));
}

const original = (card) => ({ ...card, name: word("the_card"), original: "the card" });

function inTurn({ id, card, works }) {
  const drawn = works.filter(isDrawn);
  const turns = drawn.length && card?.picture != null ? [...drawn, original(card)] : drawn;
  if (show.id !== id) {
    clearInterval(show.timer);
    const next = () => {
      if (++show.place >= turns.length) clearInterval(show.timer);
      state.render();
    };
    show = { id, place: 0, timer: setInterval(next, drawn.length > CROWD ? QUICK_TURN : TURN) };
  }
  return turns[show.place];
}

// The gallery behind it has the same for a screen reader.
export function spotlight(reveal) {
  const now = inTurn(reveal);
  return now && h("ul.spotlight", { "aria-hidden": "true" }, work(now));
}

export function revealed({ id, card, works, result, guesses }, ...more) {
  const title = card ? [h("span", null, word("reveal")), " ", h("b", null, card.answer)] : word("reveal_own");
  return h("section.reveal", { "data-key": `reveal ${id}` },
    h("div.caption-row", null, h("h2", null, title), result && h("p.result", null, result)),
    more,
    gallery(card?.picture ? [original(card), ...works] : works),
    guesses?.length > 0 && h("p.guesses", null, guesses.join(" ")));
}

// One line, for a phone that has the next card to get on with.
export const inBrief = ({ card, result }) =>
  h("p.news", null, result && h("b", null, result), " ", card ? `${word("reveal")} ${card.answer}.` : word("reveal_below"));

export function openPads({ pads, me }) {
  const others = (pads ?? []).filter((it) => it.name !== me?.name);
  return others.length > 0 &&
    h("section.open-pads", { "aria-labelledby": "pads" }, h("h2", { id: "pads" }, word("pads")), gallery(others));
}
