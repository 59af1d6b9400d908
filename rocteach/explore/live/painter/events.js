// Reports pointer and key events on the picture to Python, in pixels of the figure.

const KEYS = /^(Arrow(Left|Right|Up|Down)|Home|End)$/;
// In pixels of the page: how far from a handle a finger may land, and how far a tap may slip.
const FINGER_REACH = 18;
const TAP_SLIP = 8;

// One event is on its way at a time. While it is, a newer move replaces the one that waits.
export function eventSender(model) {
  const waiting = [];
  let busy = false;
  const sendNext = () => {
    busy = waiting.length > 0;
    if (busy) model.send(waiting.shift());
  };
  model.on("msg:custom", sendNext);
  return (event) => {
    const last = waiting.at(-1);
    if (last && ["drag", "hover"].includes(event.type) && last.type === event.type) waiting.pop();
    else if (last?.type === "key" && last.key === event.key) event.steps += waiting.pop().steps;
    waiting.push(event);
    if (!busy) sendNext();
  };
}

// `handleNear(at, reach)` gives the place to hold a handle by, if one is within reach.
export function reportPointer(canvas, scene, handleNear, send) {
  // The drag under way: where it began, and the way from a finger to the handle that it holds.
  let drag = null;
  let hovering = false;
  const { left = 0, span = scene.width } = scene;
  const scale = () => span / canvas.getBoundingClientRect().width;
  const locate = (event) => {
    const box = canvas.getBoundingClientRect();
    const x = left + ((event.clientX - box.left) / box.width) * span;
    const y = ((box.bottom - event.clientY) / box.height) * scene.height;
    return { x, y };
  };
  const regionAt = ({ x, y }) =>
    scene.regions.findIndex(({ box: [x0, y0, x1, y1] }) => x0 <= x && x <= x1 && y0 <= y && y <= y1);
  const sendDrag = (type, { x, y }) => send({ type, region: drag.region, x: x + drag.dx, y: y + drag.dy });
  const press = () => {
    drag.pressed = hovering = true;
    sendDrag("press", drag.from);
    canvas.focus({ preventScroll: true });
  };
  const leave = () => {
    if (hovering) send({ type: "leave" });
    hovering = false;
  };
  const hover = (at) => {
    const region = regionAt(at);
    canvas.style.cursor = scene.regions[region]?.drag ? "grab" : "";
    if (!scene.regions[region]?.hover) return leave();
    hovering = true;
    send({ type: "hover", region, ...at });
  };

  canvas.onpointerdown = (event) => {
    if (event.button !== 0 || (drag && !event.isPrimary)) return;
    const from = locate(event);
    const byFinger = event.pointerType === "touch";
    const handle = byFinger && handleNear(from, FINGER_REACH * scale());
    const held = handle || from;
    const region = regionAt(held);
    if (!scene.regions[region]?.drag) return;
    drag = { id: event.pointerId, region, from, dx: held.x - from.x, dy: held.y - from.y };
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    // A finger off the handles may be about to scroll the page, which must change nothing.
    if (handle || !byFinger) press();
  };
  canvas.addEventListener("touchstart", (event) => drag?.pressed && event.preventDefault(), { passive: false });
  canvas.onpointermove = (event) => {
    const at = locate(event);
    if (!drag) return hover(at);
    if (event.pointerId !== drag.id) return;
    const sideways = Math.abs(at.x - drag.from.x) > Math.max(Math.abs(at.y - drag.from.y), TAP_SLIP * scale());
    if (!drag.pressed && sideways) press();
    canvas.style.cursor = "grabbing";
    if (drag.pressed) sendDrag("drag", at);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (!drag && event.type === "pointerup") hover(locate(event));
    if (event.pointerId !== drag?.id) return;
    if (event.type === "pointerup" && !drag.pressed) press();
    drag = null;
  };
  // A finger leaves as it lifts, just when the tip under it can be read. That stays until the next touch.
  canvas.onpointerleave = (event) => {
    if (event.pointerType === "touch") window.addEventListener("pointerdown", leave, { capture: true, once: true });
    else leave();
  };
}

export function reportKeys(canvas, send, signal) {
  // Caught at the window, before the notebook takes an arrow key to change cell.
  const onKey = (event) => {
    const modified = event.altKey || event.ctrlKey || event.metaKey;
    if (event.target !== canvas || modified || !KEYS.test(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    send({ type: "key", key: event.key, steps: event.shiftKey ? 10 : 1 });
  };
  window.addEventListener("keydown", onKey, { capture: true, signal });
}
