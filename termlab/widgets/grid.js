// Shows a table that Python has written, and sends back which header or row was chosen.
function render({ model, el }) {
  const draw = () => (el.innerHTML = model.get("html"));
  model.on("change:html", draw);
  draw();
  el.classList.add("tl-grid");
  el.tabIndex = 0;
  el.dataset.lmSuppressShortcuts = "true"; // keys typed here are not JupyterLab's

  el.onclick = ({ target }) => {
    const cell = target.closest("th, td");
    if (cell?.tagName === "TH") model.send({ sort: cell.cellIndex });
    else if (cell) model.send({ pick: cell.parentNode.sectionRowIndex });
    el.focus({ preventScroll: true });
  };
  el.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    model.send({ step });
  };
}

export default { render };
