// A table that is too wide for the page, or fits only by squeezing a sentence into a narrow column,
// becomes a list of its rows, each value under its heading.
document.fonts.ready.then(() => {
  for (const box of document.querySelectorAll(".table-wrapper, div.output")) {
    const isSqueezed = [...box.querySelectorAll(".docutils td p")].some(
      (text) => text.clientHeight > 1.3 * text.clientWidth,
    );
    if (box.scrollWidth <= box.clientWidth + 1 && !isSqueezed) continue;
    if (!box.matches(".table-wrapper")) {
      box.tabIndex = 0; // Printed numbers keep their columns, and the keyboard can scroll them.
      continue;
    }
    const headings = box.querySelectorAll("thead th");
    for (const cell of box.querySelectorAll("td + td")) cell.dataset.heading = headings[cell.cellIndex].textContent;
    box.classList.add("stacked");
  }
});
