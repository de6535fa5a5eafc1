
// The review. It holds a queue of cards, so a key never waits for the kernel, and each decision
// names the card that was on screen. The kernel's new order never moves the first few cards.
components.Review = function Review(_, link) {
  const FIXED = 3;
  const LATE = "Not saved yet: the kernel is busy. If it has restarted, run the cells again.";
  const FIELDS = { e: "form", t: "translation", n: "note" };
  let [props, cards, early, undoing, isLate] = [null, [], [], false, false];
  let lateTimer;

  const [head, body, side, status] = ["div.stack", "div.stack", "div.stack", "p.note"].map((one) => element(one));
  const inputs = {};
  const fields = Object.entries(FIELDS).map(([key, name]) => {
    inputs[name] = element("input", { name, autocomplete: "off", onchange: () => save(name) });
    const caption = element("span.caption", {}, element("span", {}, element("kbd", {}, key.toUpperCase()), ` ${name}`));
    return element("label.control.text", {}, caption, inputs[name]);
  });
  const keys = { a: "Accept", r: "Reject", u: "Undo", d: "Download" };
  const buttons = Object.entries(keys).map(([key, label]) => {
    const onclick = () => (node.focus(), type(key));
    return element("button", { onclick, tabIndex: -1 }, element("kbd", {}, key.toUpperCase()), ` ${label}`);
  });
  const card = element("div.card", {}, head, element("div.controls", {}, ...fields), body);
  const main = element("div.stack", {}, element("div.controls", {}, ...buttons, status), card);
  const node = element("div.review", { tabIndex: 0, ariaLabel: "Review" }, main, side);
  const editing = () => Object.values(inputs).find((input) => input === document.activeElement);
  const isHeld = () => undoing || (!cards.length && link.isWaiting());

  function save(name) {
    if (!cards[0] || cards[0][name] === inputs[name].value) return;
    const text = inputs[name].value.trim();
    link.send("edit", { id: cards[0].id, [name]: text });
    // Clearing a field takes the edit back, so it shows what the glossary will have.
    inputs[name].value = cards[0][name] = text || cards[0].proposed[name];
  }

  // Returns whether the key means anything here.
  function act(key) {
    const input = editing();
    if (input) {
      if (key === "Escape") input.value = cards[0][input.name];
      else if (key !== "Enter") return false;
      save(input.name);
      node.focus();
      return true;
    }
    key = { ArrowRight: "a", ArrowLeft: "r", Backspace: "u" }[key] ?? key.toLowerCase();
    if (key === "u") {
      undoing = true;
      link.send("undo", {});
    } else if (key === "d") link.send("download", {});
    else if (!cards.length) return false;
    else if (key === "a" || key === "r") link.send("decide", { id: cards.shift().id, accept: key === "a" });
    else if (key in FIELDS) {
      inputs[FIELDS[key]].focus();
      inputs[FIELDS[key]].select();
    } else if (cards[0].choices[key - 1]) {
      inputs.translation.value = cards[0].choices[key - 1];
      save("translation");
    } else return false;
    draw();
    return true;
  }

  // Keys typed while it is not yet known which card comes next wait for that card.
  const type = (key) => (isHeld() ? early.push(key) : act(key));

  function replay() {
    while (early.length && !isHeld()) {
      const key = early.shift();
      if (act(key) || !editing()) continue;
      if (key === "Backspace") document.execCommand("delete");
      else if ([...key].length === 1) document.execCommand("insertText", false, key);
    }
  }

  node.onkeydown = (event) => {
    const isAltGr = event.getModifierState("AltGraph");
    if (((event.ctrlKey || event.metaKey || event.altKey) && !isAltGr) || event.isComposing || event.key === "Tab") return;
    // A key that is held down decides one term, not a hundred unseen ones.
    if ((event.repeat && !editing()) || type(event.key)) event.preventDefault();
  };

  function draw() {
    const [now, ...next] = cards;
    patch(head, now?.head ?? [["h3", link.isWaiting() ? "…" : "No terms are left."]], link);
    patch(body, now?.body ?? [], link);
    for (const [name, input] of Object.entries(inputs)) {
      if (input !== editing()) input.value = now?.[name] ?? "";
      input.disabled = !now;
    }
    const coming = next.slice(0, 8).map(({ form }, at) => [at < FIXED - 1 ? "p" : "p.note", form]);
    patch(side, [props.tally, ["h4", "Up next"], ["div", ...coming], ...props.recent], link);

    if (link.isWaiting()) lateTimer ??= setTimeout(() => ((isLate = true), draw()), 3000);
    status.className = isLate ? "tl-error" : "tl-note tl-hint";
    status.textContent = isLate ? LATE : "Click the card or Tab to it, then use the keys.";
  }

  function update(next) {
    clearTimeout(lateTimer);
    [props, lateTimer, isLate] = [next, null, false];
    const waiting = link.unanswered.filter(({ action }) => action === "decide").map(({ values }) => values.id);
    if (undoing && !link.unanswered.some(({ action }) => action === "undo")) {
      undoing = false;
      if (props.restored) cards = [{ ...props.restored }, ...cards.filter(({ id }) => id !== props.restored.id)];
    }
    const fixed = cards.slice(0, FIXED);
    const taken = new Set([...waiting, ...fixed.map(({ id }) => id)]);
    cards = [...fixed, ...props.cards.filter(({ id }) => !taken.has(id)).map((one) => ({ ...one }))];
    draw();
    replay();
  }

  return [node, update];
};
