// The widget's view: a canvas over the still background, kept sharp and up to date.

import { keepKeys, reportTyping } from "./controls.js";
import { eventSender, reportKeys, reportPointer } from "./events.js";
import { countAsViewer, followSlider } from "./flipbook.js";
import { announce, handleNear, loadFonts, paintFrame } from "./shapes.js";
import { saveAsStills } from "./stills.js";

function samePicture(one, other) {
  const [a, b] = [one.buffer, other.buffer].map((v) => new Uint8Array(v.buffer, v.byteOffset, v.byteLength));
  return one.shapes === other.shapes && a.length === b.length && a.every((byte, i) => byte === b[i]);
}

async function render({ model, el }) {
  const scene = { ...model.get("scene") };
  const png = (file) => new Blob([file], { type: "image/png" });
  const background = Object.assign(new Image(), { alt: scene.alt, draggable: false });
  background.src = URL.createObjectURL(png(scene.background));
  const canvas = Object.assign(document.createElement("canvas"), { tabIndex: 0 });
  const card = document.createElement("div");
  card.style.cssText = `position: relative; background: white; border-radius: 4px;
    max-width: ${scene.width / scene.density}px; aspect-ratio: ${scene.width} / ${scene.height}`;
  const cover = "position: absolute; inset: 0; width: 100%; height: 100%; border-radius: inherit;";
  background.style.cssText = cover;
  canvas.style.cssText = `${cover} touch-action: pan-y pinch-zoom; user-select: none`;
  card.append(background, canvas);
  el.append(card);

  await loadFonts(model.get("fonts"));
  scene.overlay &&= await createImageBitmap(png(scene.overlay));
  const slider = scene.slider && (await model.widget_manager.get_model(scene.slider));
  // The first frame follows the model, and under Colab's widget manager it can lose the race.
  if (!model.get("frame").shapes) await new Promise((resolve) => model.on("change:frame", resolve));
  let frame = model.get("frame");
  const paint = () => {
    paintFrame(canvas, frame, scene);
    announce(canvas, frame);
  };
  const show = (next) => {
    if (samePicture(frame, next)) return;
    frame = next;
    paint();
  };
  const resize = () => {
    if (!canvas.clientWidth) return;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    paint();
  };
  const resizing = new ResizeObserver(resize);
  const listening = new AbortController();
  resizing.observe(canvas);
  // Zooming changes the pixel density without changing the canvas's size.
  window.addEventListener("resize", resize, { signal: listening.signal });
  const send = eventSender(model);
  reportPointer(canvas, scene, (at, reach) => handleNear(frame, at, reach), send);
  reportKeys(canvas, send, listening.signal);
  reportTyping(canvas, send, listening.signal);
  keepKeys(canvas, listening.signal);
  if (slider) {
    followSlider(model, slider, show, listening.signal);
    countAsViewer(model, canvas, listening.signal);
  } else model.on("change:frame", () => show(model.get("frame")));
  return () => {
    resizing.disconnect();
    listening.abort();
    URL.revokeObjectURL(background.src);
  };
}

export default { initialize: saveAsStills, render };
