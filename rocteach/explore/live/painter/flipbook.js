// Chooses between Python's latest frame and a page of flipbook.py, which needs no round trip.

import { openBook } from "./book.js";

async function openFlipbook({ start, step, packed }) {
  const numbered = await openBook(packed);
  const place = (value) => Number(((value - start) / step).toFixed(5));
  return {
    sameStep: (one, other) => Math.round(place(one)) === Math.round(place(other)),
    pageAt(value) {
      const page = numbered(place(value));
      return page && { ...page, at: value };
    },
  };
}

// Python fills the flipbook only while some view of it is on the screen.
export function countAsViewer(model, canvas, signal) {
  let counted = false;
  const count = (inView) => {
    if (inView === counted) return;
    counted = inView;
    model.set("viewers", model.get("viewers") + (inView ? 1 : -1));
    model.save_changes();
  };
  const seeing = new IntersectionObserver((changes) => count(changes.at(-1).isIntersecting));
  seeing.observe(canvas);
  signal.addEventListener("abort", () => {
    seeing.disconnect();
    count(false);
  });
}

export function followSlider(model, slider, show, signal) {
  let book = null;
  // The page on show while Python catches up with the hand. Its frames for earlier values are late.
  let ahead = null;
  const choose = () => show(ahead ?? model.get("frame"));

  const load = async () => {
    if (model.get("flipbook").packed) book = await openFlipbook(model.get("flipbook"));
  };
  load();
  model.on("change:flipbook", load);

  model.on("change:frame", () => {
    const { at } = model.get("frame");
    if (ahead && (at === null || book.sameStep(at, ahead.at))) ahead = null;
    choose();
  });

  const onSlide = (_, value, { updated_view: byHand }) => {
    ahead = book && byHand && model.get("frame").at !== null ? book.pageAt(value) : null;
    choose();
  };
  slider.on("change:value", onSlide);
  signal.addEventListener("abort", () => slider.off("change:value", onSlide));
}
