// Makes the ipywidgets controls beside a picture answer the keyboard.

// Listens at the window, before the control or the notebook can, for events on this explorer's parts.
function controlListener(canvas, signal) {
  return (type, selector, act) => {
    const listener = (event) => {
      const part = event.target.closest?.(selector);
      if (part && canvas.closest(".rocteach-explorer")?.contains(part)) act(event, part);
    };
    window.addEventListener(type, listener, { capture: true, signal });
  };
}

// ipywidgets would round a typed number to a step, and cannot read its own minus sign: Python reads it.
export function reportTyping(canvas, send, signal) {
  const on = controlListener(canvas, signal);
  const READOUT = "[class*=rocteach-number-] .widget-readout";
  let untyped = null;
  const selectAll = (_, readout) => getSelection().selectAllChildren(readout);
  const finish = (event, readout) => {
    event.stopPropagation();
    if (untyped === null) return;
    const [, control] = readout.closest("[class*=rocteach-number-]").className.match(/rocteach-number-(\S+)/);
    send({ type: "typed", control, text: readout.textContent });
    readout.textContent = untyped;
    untyped = null;
  };
  on("focusin", READOUT, selectAll);
  on("click", READOUT, selectAll);
  on("beforeinput", READOUT, (_, readout) => {
    untyped ??= readout.textContent;
  });
  on("blur", READOUT, finish);
  on("focusout", READOUT, finish);
  on("keydown", READOUT, (event, readout) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    finish(event, readout);
    getSelection().removeAllRanges();
    readout.parentElement.querySelector(".slider-container [tabindex]").focus();
  });
}

// The notebook would take arrows and letters as commands, and move on to another cell.
export function keepKeys(canvas, signal) {
  const on = controlListener(canvas, signal);
  on("keydown", "select, .slider-container", (event, control) => {
    const isCommand = event.altKey || event.ctrlKey || event.metaKey || ["Enter", "Escape"].includes(event.key);
    control.toggleAttribute("data-lm-suppress-shortcuts", !isCommand);
  });
  on("click", ".slider-container", (_, track) => {
    if (!track.contains(document.activeElement)) track.querySelector("[tabindex]").focus({ preventScroll: true });
  });
}
