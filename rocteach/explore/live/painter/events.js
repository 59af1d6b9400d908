// Reports pointer and key events to Python, in pixels of the figure.

const KEYS = /^(Arrow(Left|Right|Up|Down)|Home|End)$/;

// One event is on its way at a time. While it is, a newer move replaces the one that waits.
function eventSender(model) {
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

function reportEvents(canvas, scene, send, signal) {
  let held = -1;
  let hovering = false;
  const locate = (event) => {
    const box = canvas.getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * scene.width;
    const y = ((box.bottom - event.clientY) / box.height) * scene.height;
    const inside = ({ box: [x0, y0, x1, y1] }) => x0 <= x && x <= x1 && y0 <= y && y <= y1;
    return { x, y, region: held >= 0 ? held : scene.regions.findIndex(inside) };
  };
  const leave = () => {
    if (hovering) send({ type: "leave" });
    hovering = false;
  };
  canvas.onpointerdown = (event) => {
    const at = locate(event);
    if (event.button !== 0 || !scene.regions[at.region]?.drag) return;
    held = at.region;
    hovering = true;
    send({ type: "press", ...at });
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    const at = locate(event);
    const region = scene.regions[at.region];
    canvas.style.cursor = held >= 0 ? "grabbing" : region?.drag ? "grab" : "";
    if (held < 0 && !region?.hover) return leave();
    hovering = true;
    send({ type: held >= 0 ? "drag" : "hover", ...at });
  };
  canvas.onpointerup = canvas.onpointercancel = () => (held = -1);
  canvas.onpointerleave = leave;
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
