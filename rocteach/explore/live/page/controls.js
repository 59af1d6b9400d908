// The plain HTML controls of a saved page.

import { typedStop } from "./lattice.js";

const SWEEP_MS = 5000;

// Gives a function that shows a stop. `choose(stop)` is called when the reader picks one.
export function bindControl(row, { kind, labels }, choose) {
  const [input, readout] = row.querySelectorAll("input, select");
  const property = { slider: "valueAsNumber", checkbox: "checked" }[kind] ?? "selectedIndex";
  input.oninput = () => choose(Number(input[property]));
  if (readout) {
    readout.onfocus = () => readout.select();
    readout.onchange = () => choose(typedStop(labels, readout.value) ?? input.valueAsNumber);
  }
  return (stop) => {
    if (Number(input[property]) !== stop) input[property] = stop;
    if (!readout || (readout.value === labels[stop] && input.ariaValueText === labels[stop])) return;
    readout.value = labels[stop];
    input.ariaValueText = labels[stop];
  };
}

// Sweeps a slider down from its top, or on from where it was paused. Gives a function that pauses.
export function bindPlayer(button, last, stopNow, choose) {
  let request = null;
  let reached = null;
  const pause = () => {
    cancelAnimationFrame(request);
    button.setAttribute("aria-pressed", false);
  };
  button.onclick = () => {
    if (button.getAttribute("aria-pressed") === "true") return pause();
    button.setAttribute("aria-pressed", true);
    const from = reached === stopNow() && reached > 0 ? reached : last;
    const started = performance.now();
    const step = () => {
      reached = Math.max(from - Math.floor(((performance.now() - started) / SWEEP_MS) * last), 0);
      choose(reached);
      if (reached > 0) request = requestAnimationFrame(step);
      else pause();
    };
    step();
  };
  return pause;
}
