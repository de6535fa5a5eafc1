// The first page's search. Without a script, the page simply lists every term.
const FIRST_SHOWN = 25;
const SHORTEST_HEAD = 5; // from so many letters on, a form also finds the compounds that end in it
const list = document.querySelector("#terms");
const [box, count, more] = [".toolbar input", ".toolbar output", "#more"].map((one) => document.querySelector(one));

const unaccented = (text) => text.toLowerCase().replaceAll("ß", "ss").replaceAll("ς", "σ").normalize("NFKD").replace(/\p{Mn}/gu, "");
const wordsOf = (text) => unaccented(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
const terms = [...list.children].map((item) => {
  const names = [...item.querySelectorAll("h3, b")].map((name) => wordsOf(name.textContent));
  return { item, own: names[0], words: names.flat(), joined: names.map((words) => words.join("")).join(" ") };
});

const inflections = new Map(terms.flatMap((term) => term.words).map((word) => [word, [word]]));
for (const group of JSON.parse(document.querySelector("#inflections").textContent)) {
  const forms = wordsOf(group.replace(/\S+-/g, ""));
  for (const form of forms) inflections.set(form, [...(inflections.get(form) ?? []), ...forms]);
}

// A form that the page does not know stands for those that differ from it least, in the ending.
function formsOf(typed) {
  if (inflections.has(typed)) return inflections.get(typed);
  for (let cut = 1; cut <= 4 && typed.length - cut >= 3; cut++) {
    const stem = typed.slice(0, -cut);
    const spare = stem.length < 4 ? 0 : 2;
    const alike = [...inflections.keys()].filter((form) => form.startsWith(stem) && form.length <= stem.length + spare);
    if (alike.length) return alike.flatMap((form) => inflections.get(form));
  }
  return [];
}

let found = terms;

function search() {
  const query = wordsOf(box.value).map((typed) => ({ typed, forms: formsOf(typed) }));
  const fits = (word, form) => (form.length < SHORTEST_HEAD ? word === form : word.endsWith(form));
  const holds = ({ joined, words }) => query.every(({ typed, forms }) => joined.includes(typed) || forms.some((form) => words.some((word) => fits(word, form))));
  const isIt = ({ own }) => own.length === query.length && own.every((word, at) => query[at].forms.includes(word));
  found = terms.filter(holds).sort((one, other) => isIt(other) - isIt(one));
  for (const { item } of terms) item.className = "unmatched";
  show(FIRST_SHOWN);
}

function show(most) {
  found.forEach(({ item }, at) => (item.className = at < most ? "" : "further"));
  list.append(...found.map(({ item }) => item));
  const [some, all] = [found, terms].map((part) => part.length.toLocaleString("en"));
  count.value = box.value.trim() ? `${some} of ${all}` : "";
  more.textContent = `Show all ${some}`;
  more.hidden = found.length <= most;
}

const packed = document.querySelector("#tbx").textContent;
if (packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt());
  const unpacked = new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
  const link = document.querySelector('[href="terms.tbx"]');
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    const href = URL.createObjectURL(new Blob([await unpacked.clone().blob()], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { download: "terms.tbx", href }).click();
  });
}

box.addEventListener("input", search);
more.addEventListener("click", () => show(Infinity));
search();
