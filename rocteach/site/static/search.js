// The search page. Thai has no spaces between words, so a word is matched anywhere in the text.
(() => {
  const box = document.getElementById("query");
  if (!box) return;
  const count = (text, word) => text.toLowerCase().split(word).length - 1;
  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };

  function weight({ heading, text }, words) {
    const weights = words.map((word) => 10 * count(heading, word) + count(text, word));
    return weights.length && weights.every(Boolean) ? weights.reduce((sum, each) => sum + each) : 0;
  }

  function excerpt(text, word) {
    const at = text.toLowerCase().indexOf(word);
    if (at < 0) return [text.slice(0, 160), "…"];
    const end = at + word.length;
    const before = text.slice(Math.max(0, at - 60), at).replace(/^\p{Mark}+/u, "");
    return [at > 60 ? "…" : "", before, element("mark", {}, text.slice(at, end)), text.slice(end, end + 100), "…"];
  }

  function search() {
    const words = box.value.toLowerCase().split(/\s+/).filter(Boolean);
    const found = window.SECTIONS.filter((section) => weight(section, words));
    found.sort((first, second) => weight(second, words) - weight(first, words));
    document.getElementById("nothing-found").hidden = found.length > 0 || words.length === 0;
    document
      .getElementById("found")
      .replaceChildren(
        ...found.map(({ address, page, heading, text }) =>
          element(
            "li",
            {},
            element("a", { href: address }, page === heading ? page : `${page} › ${heading}`),
            element("p", {}, ...excerpt(text, words[0])),
          ),
        ),
      );
  }

  box.value = new URLSearchParams(location.search).get("q") ?? "";
  box.addEventListener("input", search);
  search();
})();
