// The review's card. It shows only what the kernel has answered, so it cannot claim a save that did
// not happen. Keys that are pressed before an answer wait for it, and are dropped if none comes.
const PING = 1000; // ms
const PATIENCE = 3000;
const PATIENCE_WITH_PROGRESS = 60000;
const FIELDS = { e: "form", t: "translation", f: "definition", n: "note", y: "synonym_of", s: "status" };
const ALIASES = { ArrowRight: "a", ArrowLeft: "r", Backspace: "u", "=": "+" };
const BUTTONS = { a: "Accept", r: "Reject", " ": "Skip", u: "Undo", d: "Download" };

// Undo belongs to the browser tab, so it outlasts the kernel and a reload. A copied tab starts anew.
const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
globalThis.termlabWindow ??= (isReload && sessionStorage.termlabWindow) || Math.random().toString(36).slice(2);
const WINDOW = (sessionStorage.termlabWindow = globalThis.termlabWindow);

const kbd = (key) => `<kbd>${key === " " ? "Space" : key.toUpperCase()}</kbd>`;
const button = (key, label) => `<button tabindex="-1" data-key="${key}">${kbd(key)} ${label}</button>`;
function field([key, name]) {
  const tag = { status: "select", definition: "textarea", note: "textarea" }[name] ?? "input";
  const caption = `<span>${kbd(key)} ${name.replace("_", " ")}</span>`;
  return `<label>${caption}<${tag} name="${name}" rows="1" autocomplete="off"></${tag}></label>`;
}

const GO_ON = button("Enter", "Go on");
const TEMPLATE = `
  <div class="tl-keys tl-live">${Object.entries(BUTTONS).map((one) => button(...one)).join("")}
    <label class="tl-add">${kbd("+")}<input name="add" placeholder="Add a term" autocomplete="off"></label></div>
  <div class="tl-line"><p data-part="said" role="status"></p><span data-part="remedy"></span><p data-part="tally"></p></div>
  <div class="tl-card tl-live">
    <div><h3 data-part="title"></h3> <span data-part="verdict"></span><p data-part="facts" class="tl-note"></p></div>
    <div class="tl-boxes">${Object.entries(FIELDS).map(field).join("")}</div>
    <div data-part="choices" class="tl-keys"></div>
    <div data-part="contexts"></div>
  </div>
  <p data-part="next" class="tl-note tl-live"></p>`;

function render({ model, el }) {
  el.classList.add("tl-review");
  el.tabIndex = 0;
  el.innerHTML = TEMPLATE;
  const byName = (selector, name) => Object.fromEntries([...el.querySelectorAll(selector)].map((one) => [name(one), one]));
  const parts = byName("[data-part]", (one) => one.dataset.part);
  const inputs = byName("[name]", (one) => one.name);
  const panel = () => el.closest(".tl-reviewer") ?? el;
  const editing = () => Object.values(inputs).find((input) => input === document.activeElement && input !== inputs.status);

  let card = {};
  let pending = null; // the request that the keys wait for
  let early = []; // what they will do then
  let unanswered = null; // since when the kernel owes an answer
  let halt = null; // why no keys are taken: "silent" or "stopped"
  let wasTyping = false;
  let [lastPing, lastProgress] = [0, -Infinity];

  function post(action, values = {}) {
    const id = Math.random();
    unanswered ??= performance.now();
    try {
      model.send({ window: WINDOW, id, action, ...values });
    } catch {} // no kernel: `watch` will say so
    return id;
  }

  function request(action, values) {
    pending = post(action, { term: card.term, ...values });
    say("Waiting for the kernel …", "waiting");
  }

  const inTurn = (action) => halt || (pending ? early.push(action) : action());

  function say(text, kind = "note", remedy = "") {
    parts.said.textContent = text;
    parts.said.className = `tl-${kind}`;
    parts.remedy.innerHTML = remedy;
  }

  function setHalt(reason) {
    if (reason && panel().contains(document.activeElement)) el.focus({ preventScroll: true });
    [halt, early] = [reason, []];
    for (const part of panel().querySelectorAll(".tl-live, .jupyter-widget-tab, .tl-status")) part.inert = Boolean(reason);
  }

  function watch() {
    const now = performance.now();
    if (panel().querySelector(".tl-busy")) lastProgress = now;
    const isGone = el.closest(".jupyter-widgets-disconnected"); // JupyterLab knows of a restart
    const silence = isGone ? Infinity : now - (unanswered ?? now);
    if (halt !== "silent" && silence > (now - lastProgress < PATIENCE ? PATIENCE_WITH_PROGRESS : PATIENCE)) {
      const lost = pending ? " The last ones are not saved." : "";
      const remedy = el.closest(".jp-NotebookPanel") ? "run all cells again" : "reload the page";
      wasTyping = Boolean(halt || pending || editing());
      setHalt("silent");
      say(`The kernel does not answer, so no keys are taken.${lost} If it has stopped, ${remedy}.`, "error");
    }
    if (!document.hidden && now - lastPing > (unanswered ? 5 : 1) * PING) {
      lastPing = now;
      post("ping");
    }
  }

  function receive(reply) {
    if (reply.window !== WINDOW) return;
    unanswered = pending && reply.id !== pending ? unanswered : null;
    if (halt === "silent") {
      // The rest of a note that is being typed must not be taken for decisions.
      [pending, unanswered] = [null, null];
      setHalt(wasTyping ? "stopped" : null);
      say(wasTyping ? "The kernel is back. Check your last decision: later keys were dropped." : "", "note", wasTyping ? GO_ON : "");
    }
    const isAnswer = reply.id === pending;
    if (isAnswer) pending = null;
    if (reply.card) draw(reply.card);
    if (reply.stopped) {
      say(`Not saved, so no more keys are taken: ${reply.stopped}`, "error", GO_ON);
      setHalt("stopped");
    } else if (reply.conflict) say(reply.conflict, "error", button("o", "Overrule it"));
    else if (reply.error) say(reply.error, "error");
    else if (!halt && (isAnswer || "said" in reply)) say(reply.said ?? "");
    if (reply.conflict || reply.error) early = [];
    while (early.length && !pending) early.shift()();
  }

  function draw(next) {
    const isNew = next.term !== card.term;
    if (isNew && editing() && editing() !== inputs.add) el.focus({ preventScroll: true });
    if (!inputs.status.length) inputs.status.append(...next.statuses.map((one) => new Option(one)));
    for (const name of Object.values(FIELDS)) {
      if (isNew || inputs[name] !== editing()) inputs[name].value = next.fields?.[name] ?? "";
      inputs[name].disabled = !next.term;
    }
    const texts = {
      title: next.fields?.form ?? "No terms are left.",
      verdict: next.verdict,
      facts: next.facts,
      tally: next.tally,
      next: next.next.length ? `Up next: ${next.next.join(" · ")}` : "",
    };
    for (const [name, text] of Object.entries(texts)) if (parts[name].textContent !== text) parts[name].textContent = text;
    if (isNew || next.contexts !== card.contexts) {
      parts.contexts.innerHTML = next.contexts ?? "";
      parts.contexts.scrollTop = 0;
    }
    if (String(next.choices) !== String(card.choices)) {
      parts.choices.innerHTML = (next.choices ?? []).map((_, at) => button(`${at + 1}`, "")).join("");
      next.choices?.forEach((choice, at) => parts.choices.children[at].append(choice));
    }
    card = next;
  }

  function save(input) {
    const [term, value] = [card.term, input.value.trim()];
    if (input === inputs.add || !term || value === card.fields[input.name]) return;
    inTurn(() => request("change", { term, fields: { [input.name]: value } }));
  }

  function pressInBox(input, key) {
    if (key === "Escape") input.value = card.fields?.[input.name] ?? "";
    else if (key === "Backspace") return document.execCommand("delete");
    else if (key !== "Enter") return [...key].length === 1 && document.execCommand("insertText", false, key);
    if (input === inputs.add && input.value.trim()) request("add", { term: input.value });
    inputs.add.value = "";
    el.focus({ preventScroll: true }); // leaving a box saves it
  }

  function press(pressed) {
    if (editing()) return pressInBox(editing(), pressed);
    const key = ALIASES[pressed] ?? pressed.toLowerCase();
    const change = (fields) => request("change", { fields });
    const simple = { u: "undo", d: "download", o: "overrule" }[key];
    if (simple) request(simple);
    else if (key === "+") inputs.add.focus();
    else if (!card.term) return;
    else if (key === "a" || key === "r") change({ accepted: key === "a" });
    else if (key === " ") request("skip");
    else if (key === "s") change({ status: card.statuses[card.statuses.indexOf(card.fields.status) + 1] ?? "" });
    else if (key in FIELDS) inputs[FIELDS[key]].focus(), inputs[FIELDS[key]].select();
    else if (card.choices[key - 1]) change({ translation: card.choices[key - 1] });
  }

  function take(key) {
    wasTyping = true;
    if (halt !== "stopped" || key !== "Enter") return inTurn(() => press(key));
    setHalt(null);
    request("touch");
  }

  // Jupyter gives the focus to the cell when its tab comes back, and R there would make it raw text.
  // So this takes every plain key for the card's cell, or its page, before Jupyter sees it.
  function onKey(event) {
    const { target, key } = event;
    const hasModifier = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    if (hasModifier || event.isComposing || !el.checkVisibility()) return;
    const notebook = el.closest(".jp-NotebookPanel");
    const isActiveCell = el.closest(".jp-Cell.jp-mod-active") && notebook?.contains(target) && target.contains(el);
    const isOurs = panel().contains(target) || (notebook ? isActiveCell : target.contains(el));
    const isListKey = target.matches("select") && key.length > 1 && !(key in ALIASES);
    if (!isOurs || isListKey || (target.matches("input:not([type=checkbox])") && !el.contains(target))) return;
    const endsBox = key === "Enter" || key === "Escape";
    if (editing()) {
      event.stopPropagation();
      if (key === "Tab" || !(pending || endsBox)) return;
    } else {
      const isClick = (key === " " || key === "Enter") && target.matches("button, input");
      if (isClick || !([...key].length === 1 || key in ALIASES || (endsBox && (pending || halt)))) return;
      el.focus({ preventScroll: true });
    }
    event.stopImmediatePropagation();
    event.preventDefault();
    // No key decides a term that is out of sight, and one that is held down decides only one.
    const { left, top, height } = parts.title.getBoundingClientRect();
    const isInSight = el.contains(document.elementFromPoint(left + 1, top + height / 2));
    if (!isInSight && !panel().contains(target)) el.scrollIntoView({ block: "nearest" });
    else if (!event.repeat || editing()) take(key);
  }

  el.onclick = (event) => {
    const key = event.target.closest("button")?.dataset.key;
    if (key) el.focus({ preventScroll: true }), take(key);
  };
  inputs.status.onchange = () => save(inputs.status);
  el.addEventListener("focusout", ({ target }) => target.matches("input, textarea") && save(target));

  const ended = new AbortController();
  const options = { capture: true, signal: ended.signal };
  addEventListener("keydown", onKey, options);
  addEventListener("pointerdown", (event) => panel().contains(event.target) && post("touch"), options);
  model.on("msg:custom", receive);
  const timer = setInterval(watch, 200);
  request("touch");
  return () => (ended.abort(), clearInterval(timer), model.off("msg:custom", receive));
}

export default { render };
