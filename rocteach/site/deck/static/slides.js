const { Reveal, RevealNotes } = window;

// Thai has spaces between phrases, not words, and a short line reads best when it breaks only there.
for (const block of document.querySelectorAll(":lang(th):is(h1, h2, .words p, .words strong)")) {
  for (const text of [...block.childNodes].filter((node) => node instanceof Text)) {
    const phrase = (textContent) => Object.assign(document.createElement("span"), { className: "phrase", textContent });
    text.replaceWith(...text.data.split(/( )/).map((part) => (part.trim() ? phrase(part) : part)));
  }
}

Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0,
  maxScale: 4,
  center: false,
  display: "flex",
  hash: true,
  navigationMode: "linear",
  transition: "none",
  slideNumber: "c/t",
  controlsTutorial: false,
  scrollActivationWidth: null,
  plugins: [RevealNotes],
});

addEventListener("message", ({ source, data }) => {
  const frames = [...document.querySelectorAll(".picture iframe")];
  const frame = frames.find((frame) => frame.contentWindow === source);
  if (frame && data?.rocteachHeight > 0) {
    frame.style.height = `${data.rocteachHeight}px`;
    fit(frame);
  } else if (frame && data?.rocteachKey) {
    frame.blur();
    window.focus();
    if (data.rocteachKey === "PageUp") Reveal.prev();
    else Reveal.next();
  }
});

// Once an explorer has said how tall it is, it takes the place of its still, as large as will fit.
function fit(frame) {
  const room = frame.parentElement;
  if (!frame.style.height || !room.clientHeight) return;
  const across = room.clientWidth / frame.offsetWidth;
  frame.style.scale = Math.min(across, room.clientHeight / frame.offsetHeight);
  room.classList.add("live");
}

Reveal.on("slidechanged", ({ currentSlide }) => currentSlide.querySelectorAll("iframe").forEach(fit));

// While an explorer has the focus, the arrow keys do not reach the deck: say so.
for (const change of ["blur", "focus"]) {
  addEventListener(change, () =>
    setTimeout(() => document.body.classList.toggle("exploring", document.activeElement.tagName === "IFRAME")),
  );
}
