// Draws the blocks that Python describes, in a notebook (render) or with no kernel (twin).
// A block is a string, or ["tag.class", {attributes}?, ...blocks], or ["Component", {props}].
// Strings only ever become text nodes, so a corpus cannot inject markup.

const components = { Control, Table, Upload };

function patch(parent, blocks, link) {
  blocks.forEach((block, index) => {
    const old = parent.childNodes[index];
    const kind = Array.isArray(block) ? block[0] + (block[1]?.name ?? "") : "#text";
    const node = old?.kind === kind ? old : Object.assign(create(block, link), { kind });
    if (node !== old) old ? old.replaceWith(node) : parent.append(node);
    node.update(block);
  });
  while (parent.childNodes.length > blocks.length) parent.lastChild.remove();
}

function create(block, link) {
  if (!Array.isArray(block)) {
    const text = document.createTextNode("");
    return Object.assign(text, { update: (value) => text.data === value || (text.data = value) });
  }
  if (block[0] in components) {
    const [node, update] = components[block[0]](block[1], link);
    return Object.assign(node, { update: ([, props]) => update(props) });
  }
  const node = element(block[0]);
  node.update = ([, ...children]) => {
    const { sets, onclick, ...attributes } = children[0]?.constructor === Object ? children.shift() : {};
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    node.onclick = sets ? () => link.send("set", sets) : onclick;
    patch(node, children, link);
  };
  return node;
}

function element(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  node.classList.add(...classes.map((name) => `tl-${name}`));
  node.append(...children);
  return node;
}

function Control({ name, type }, link) {
  const input = element({ select: "select", code: "textarea" }[type] ?? "input", { name, spellcheck: false });
  if (input.tagName === "INPUT") input.type = type;
  const [caption, shown] = [element("span"), element("span.value", { ariaHidden: true })];
  const read = () => {
    if (type === "checkbox") return input.checked;
    if (type === "number" || type === "range") return input.value === "" ? null : Number(input.value);
    return input.value;
  };
  // A path is sent only when it is complete: half of one may name a huge folder.
  input[type === "text" ? "onchange" : "oninput"] = () => {
    if (type === "range") shown.textContent = input.value;
    link.send("set", { [name]: read() }, name);
  };
  const update = ({ label, value, options, ...attributes }) => {
    caption.textContent = label;
    input.disabled = !link.answers(name) || Boolean(attributes.disabled);
    for (const key of ["min", "max", "step", "placeholder"]) {
      if (key in attributes) input.setAttribute(key, attributes[key]);
    }
    if (options) patch(input, options.map((option) => ["option", { value: option }, option]), link);
    const isTyping = document.activeElement === input && ["text", "code", "number"].includes(type);
    if (link.isWaiting() || isTyping) return;
    input[type === "checkbox" ? "checked" : "value"] = value ?? "";
    if (type === "range") shown.textContent = value;
  };
  return [element(`label.control.${type}`, {}, element("span.caption", {}, caption, shown), input), update];
}

function Upload(_, link) {
  const CHUNK = 4 << 20; // Jupyter drops messages of over 10 MB
  const input = element("input", { type: "file", multiple: true, hidden: true });
  const button = element("button", { onclick: () => input.click() }, "Upload files…");
  input.onchange = async () => {
    link.send("start_upload", {});
    for (const file of input.files) {
      for (let start = 0; start === 0 || start < file.size; start += CHUNK) {
        const bytes = await file.slice(start, start + CHUNK).arrayBuffer();
        await link.send("upload", { name: file.name, start }, null, bytes);
      }
    }
    input.value = "";
    link.send("finish_upload", {});
  };
  return [element("div.control", {}, button, input), () => {}];
}

function Table({ name }, link) {
  let props, state, page;
  const search = element("input", { type: "search", placeholder: "Search", ariaLabel: "Search" });
  const [pager, details] = [element("div.pager"), element("div.details")];
  const grid = element("div.grid", { tabIndex: 0 });
  const list = element("div.list", {}, element("div.toolbar", {}, search, pager), grid);

  function change(changes) {
    state = { ...state, ...changes };
    if (!props.whole) link.send("browse", { name, ...state }, name);
    draw();
  }

  function draw() {
    const { columns, size } = props;
    page = props.whole ? browse(props, state) : props;
    const picked = state.picked ?? page.rows[0]?.id;
    const head = columns.map(({ label, digits }, sort) => {
      const isSorted = state.sort === sort;
      const descending = isSorted ? !state.descending : digits !== null && label !== "rank";
      const order = isSorted ? (state.descending ? "descending" : "ascending") : "none";
      const onclick = () => change({ sort, descending, page: 0 });
      return [digits === null ? "th" : "th.figure", { "aria-sort": order }, ["button", { onclick }, label]];
    });
    const body = page.rows.map(({ id, cells, dim }) => [
      dim ? "tr.dim" : "tr",
      props.details ? { "aria-selected": id === picked, onclick: () => change({ picked: id }) } : {},
      ...cells.map((cell, at) => [columns[at].digits === null ? "td" : "td.figure", show(cell, columns[at].digits)]),
    ]);
    patch(grid, [["table", ["thead", ["tr", ...head]], ["tbody", ...body]]], link);

    const [first, last] = [page.first, page.first + page.rows.length];
    const turn = (by, label, sign, can) => [
      "button",
      { "aria-label": label, "aria-disabled": !can, onclick: () => can && change({ page: first / size + by }) },
      sign,
    ];
    const count = page.total ? `${show(first + 1, 0)}–${show(last, 0)} of ${show(page.total, 0)}` : "No rows";
    const turns = [turn(-1, "Previous page", "‹", first > 0), turn(1, "Next page", "›", last < page.total)];
    patch(pager, [["span", count + props.remark], ...(page.total > size ? turns : [])], link);

    details.hidden = !props.details;
    const missing = [["p.note", picked ? "A report holds details for the top rows only." : ""]];
    if (props.details?.[picked] || !link.isWaiting()) patch(details, props.details?.[picked] ?? missing, link);
  }

  search.oninput = () => change({ query: search.value, page: 0, picked: null });
  grid.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !props.details) return;
    event.preventDefault();
    const at = page.rows.findIndex(({ id }) => id === (state.picked ?? page.rows[0].id)) + step;
    if (page.rows[at]) change({ picked: page.rows[at].id });
    else if (page.first + at >= 0 && page.first + at < page.total) {
      change({ page: page.first / props.size + step, picked: null });
    }
  };
  const update = (next) => {
    props = next;
    if (!state || !link.isWaiting()) state = props.state;
    if (document.activeElement !== search) search.value = state.query;
    draw();
  };
  return [element("div.table", {}, list, details), update];
}

// What the kernel does for a live table: search, sort, and cut out a page.
function browse({ rows, size }, { query, sort, descending, page }) {
  const words = query.toLowerCase().split(/\s+/);
  const found = rows.filter(({ cells }) => {
    const text = cells.map(textOf).join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
  if (sort !== null) {
    const order = (a, b) => (typeof a === "number" ? a - b : textOf(a).localeCompare(textOf(b)));
    found.sort(({ cells: { [sort]: a } }, { cells: { [sort]: b } }) =>
      a === null || b === null ? (a === null) - (b === null) : order(a, b) * (descending ? -1 : 1),
    );
  }
  return { rows: found.slice(page * size, (page + 1) * size), first: page * size, total: found.length };
}

function textOf(block) {
  if (Array.isArray(block)) return block.slice(1).map(textOf).join("");
  return block === null || typeof block === "object" ? "" : String(block);
}

function show(cell, digits) {
  if (typeof cell !== "number") return cell ?? "";
  if (cell && Math.abs(cell) < 10 ** -digits) return cell.toExponential(1);
  return cell.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

function mount(host) {
  const root = element("div.root");
  root.classList.add("tex2jax_ignore", "mathjax_ignore");
  root.dataset.lmSuppressShortcuts = "true"; // keys typed here are not JupyterLab's
  host.append(root);
  return root;
}

// One request is under way at a time. Actions queue behind it in order, and a later one with
// the same key replaces the last, so a dragged slider never builds up a backlog.
function render({ model, el }) {
  const root = mount(el);
  let [queue, sent] = [[], null];
  const link = {
    answers: () => true,
    isWaiting: () => sent !== null,
    send: (action, values, key, bytes) =>
      new Promise((resolve) => {
        if (key && queue.at(-1)?.key === key) queue.pop().resolve();
        queue.push({ action, values, key, bytes, resolve });
        flush();
      }),
  };

  function flush() {
    if (!sent && queue.length) {
      [sent, queue] = [{ id: Math.random().toString(36), actions: queue }, []];
      const actions = sent.actions.map(({ action, values }) => [action, values]);
      model.send({ id: sent.id, actions }, undefined, sent.actions.flatMap(({ bytes }) => bytes ?? []));
    }
    root.ariaBusy = link.isWaiting();
  }

  function draw() {
    const { id, blocks, error, file } = model.get("view");
    if (sent && sent.id === id) {
      sent.actions.forEach(({ resolve }) => resolve());
      sent = null;
      if (file) element("a", { download: file.name, href: `data:application/octet-stream;base64,${file.data}` }).click();
    }
    link.unanswered = [...(sent?.actions ?? []), ...queue];
    flush();
    patch(root, [["p.error", { role: "alert" }, error], ...blocks], link);
  }

  model.on("change:view", draw);
  draw();
  return () => model.off("change:view", draw);
}

// With no kernel, one control still works: its views were made beforehand.
function twin(host, { control, first, views }) {
  const root = mount(host);
  const link = {
    answers: (name) => name === control,
    isWaiting: () => false,
    send: (_, values) => patch(root, views[values[control]], link),
  };
  patch(root, views[first], link);
}

export default { render };
