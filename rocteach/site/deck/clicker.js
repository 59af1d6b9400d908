// Added to an explorer's page. Keys do not leave a frame, so on a slide it passes a clicker's keys on.
addEventListener("keydown", (event) => {
  if (window.name !== "slide" || !["PageDown", "PageUp"].includes(event.key)) return;
  event.preventDefault();
  parent.postMessage({ rocteachKey: event.key }, "*");
});
