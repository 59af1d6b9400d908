// A table that is wider than the page scrolls in its own box, which the keyboard must reach.
for (const box of document.querySelectorAll(".table-wrapper, div.output")) box.tabIndex = 0;
