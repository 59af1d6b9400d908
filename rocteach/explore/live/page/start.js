// A saved page: the painter shows the recorded picture for wherever the controls stand.

import { inflated, openBook } from "../painter/book.js";
import { reportKeys, reportPointer } from "../painter/events.js";
import { announce, handleNear, paintFrame } from "../painter/shapes.js";
import { bindControl, bindPlayer } from "./controls.js";
import { dragFollower, keyMove, pageNumber, tipAt } from "./lattice.js";

const BLANK = { shapes: "[]", buffer: new Uint8Array() };
const byId = (id) => document.getElementById(id);

function embedded(id) {
  const text = atob(byId(id).textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

// One canvas for the whole figure, and one for each panel; the style shows whichever fit.
function addViews(scene) {
  const edges = [0, ...scene.cuts, scene.width];
  const panels = scene.cuts.length ? edges.slice(1).map((right, i) => [edges[i], right]) : [];
  const [main, controls] = ["main", ".controls"].map((selector) => document.querySelector(selector));
  main.classList.toggle("has-panels", panels.length > 0);
  return [[0, scene.width], ...panels].map(([left, right], number) => {
    const canvas = document.querySelector("template").content.firstElementChild.cloneNode();
    const span = right - left;
    Object.assign(canvas, { className: number ? "panel" : "whole", tabIndex: number < 2 ? 0 : -1 });
    Object.assign(canvas.style, {
      width: number ? `${span / 2}px` : "",
      aspectRatio: `${span} / ${scene.height}`,
      backgroundSize: `${(100 * scene.width) / span}% 100%`,
      backgroundPositionX: `${(100 * left) / (scene.width - span) || 0}%`,
    });
    // The controls follow the first panel, so that a phone shows them with what they move.
    if (number < 2) controls.before(canvas);
    else byId("failure").before(Object.assign(canvas, { ariaHidden: "true" }));
    return { canvas, scene: { ...scene, left, span } };
  });
}

function reportHeight() {
  const post = () => parent.postMessage({ rocteachHeight: Math.ceil(document.body.offsetHeight) }, "*");
  new ResizeObserver(post).observe(document.body);
  post();
}

export async function start() {
  const overlay = byId("overlay");
  const [data, pageAt] = await Promise.all([
    inflated(embedded("data")).json(),
    openBook(embedded("book")),
    overlay?.decode(),
    ...[...document.fonts].map((face) => face.load()),
  ]);
  const { controls } = data;
  const views = addViews({ ...data.scene, overlay });
  const state = { ...data.start };
  const page = () => pageNumber(controls, state);
  let frame = BLANK;
  let tip = null;

  const paint = () => {
    const note = tip && pageAt(tip);
    for (const { canvas, scene } of views) if (canvas.dataset.shown) paintFrame(canvas, frame, scene, note);
    announce(byId("words"), frame, note);
  };
  const shows = [];
  const move = (stops) => {
    Object.assign(state, stops);
    for (const show of shows) show();
    frame = pageAt(page()) ?? BLANK;
    byId("failure").toggleAttribute("hidden", frame !== BLANK);
    paint();
  };
  const pauses = [];
  const moveByHand = (stops) => {
    for (const pause of pauses) pause();
    move(stops);
  };

  for (const row of document.querySelectorAll(".control")) {
    const control = controls.find(({ name }) => name === row.dataset.name);
    const { name, labels } = control;
    const following = (stop) => data.after[name]?.[pageNumber(controls, { ...state, [name]: stop })];
    const show = bindControl(row, control, (stop) => moveByHand({ [name]: stop, ...following(stop) }));
    shows.push(() => show(state[name]));
    const play = row.querySelector(".play");
    const sweep = (stop) => move({ [name]: stop });
    if (play) pauses.push(bindPlayer(play, labels.length - 1, () => state[name], sweep));
  }
  for (const [number, button] of document.querySelectorAll(".change").entries()) {
    button.onclick = () => moveByHand(data.buttons[number][page()]);
  }

  const followDrag = dragFollower(data);
  let keysMove = controls.filter(({ kind }) => kind === "slider" || kind === "menu");
  const handle = (event) => {
    if (event.type === "key") {
      const stops = keyMove(keysMove, state, event);
      const after = data.after[Object.keys(stops)[0]]?.[pageNumber(controls, { ...state, ...stops })];
      return moveByHand({ ...stops, ...after });
    }
    tip = tipAt(data, event);
    if (event.type !== "press" && event.type !== "drag") return paint();
    const stops = followDrag(state, event);
    if (event.type === "press" && Object.keys(stops).length) keysMove = controls.filter(({ name }) => name in stops);
    moveByHand(stops);
  };

  const resize = () => {
    for (const { canvas } of views) {
      canvas.dataset.shown = canvas.clientWidth ? "yes" : "";
      // As fine as the background was recorded, on any screen: a slide enlarges its frame unseen.
      canvas.width = 2 * canvas.clientWidth || 1;
      canvas.height = 2 * canvas.clientHeight || 1;
    }
    paint();
  };
  const resizing = new ResizeObserver(resize);
  for (const { canvas, scene } of views) {
    reportPointer(canvas, scene, (at, reach) => handleNear(frame, at, reach), handle);
    reportKeys(canvas, handle);
    resizing.observe(canvas);
  }
  resize();
  move({});
  reportHeight();
}
