// A page of the corpus. A selection grows to whole words and is added; a click opens a marked term.
const LETTER = /[\p{L}\p{N}\p{M}]/u;
const LONGEST = 12; // words; a longer selection is for copying

function selectedWords(page) {
  const selection = getSelection();
  if (selection.isCollapsed || !page.contains(selection.anchorNode) || !page.contains(selection.focusNode)) return "";
  const range = selection.getRangeAt(0);
  const before = range.cloneRange();
  before.setStart(page, 0);
  const text = page.textContent;
  let end = before.toString().length;
  let start = end - range.toString().length;
  const isInWord = (at) => LETTER.test(text[at - 1] ?? "") && LETTER.test(text[at] ?? "");
  while (isInWord(start)) start--;
  while (isInWord(end)) end++;
  const words = text.slice(start, end).replace(/^[\s,;:"“”„«»‘)–—]+|[\s.,;:!?"“”«»(–—]+$/g, "");
  return words.includes("\n") || words.split(/\s+/).length > LONGEST ? "" : words;
}

export default {
  render({ model, el }) {
    el.classList.add("tl-page");
    const draw = () => (el.innerHTML = model.get("html"));
    model.on("change:html", draw);
    model.on("change:number", () => (el.scrollTop = 0));
    draw();
    el.onmouseup = (event) => {
      if (event.button !== 0) return;
      const words = selectedWords(el);
      const marked = getSelection().isCollapsed && event.target.closest("mark");
      if (words) model.send({ action: "add", term: words });
      else if (marked) model.send({ action: "open", term: marked.dataset.term });
    };
  },
};
