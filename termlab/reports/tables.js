// Scales each table to the paper's width, and hands the long ones to itables' DataTables.
const PAPER_WIDTH = 700;
const PRINTED_ROWS = 60;

function fitToPaper() {
  for (const table of document.querySelectorAll("table")) {
    table.classList.add("narrowest");
    table.style.setProperty("--fit", Math.min(1, PAPER_WIDTH / table.offsetWidth));
    table.classList.remove("narrowest");
  }
}

for (const cell of document.querySelectorAll("td")) cell.classList.toggle("sentence", cell.textContent.length > 40);
for (const button of document.querySelectorAll("th button")) button.replaceWith(...button.childNodes); // or no later sheet has it

const bundle = document.querySelector("#datatables");
if (bundle) {
  const { jQuery } = await import(URL.createObjectURL(new Blob([JSON.parse(bundle.textContent)], { type: "text/javascript" })));
  for (const table of document.querySelectorAll(".tl-grid table")) {
    const isLong = table.tBodies[0].rows.length > table.dataset.pageLength;
    const pages = jQuery(table).DataTable({
      order: [],
      autoWidth: false,
      paging: isLong,
      layout: { topStart: "search", topEnd: isLong ? ["info", { paging: { numbers: false, firstLast: false } }] : null, bottomStart: null, bottomEnd: null },
      language: { search: "", searchPlaceholder: "Search", info: "_START_–_END_ of _TOTAL_", infoEmpty: "", infoFiltered: "", zeroRecords: "No rows", emptyTable: "No rows" },
    });
    addEventListener("beforeprint", () => pages.page.len(PRINTED_ROWS).draw(false));
    addEventListener("afterprint", () => pages.page.len(+table.dataset.pageLength).draw(false));
  }
}
addEventListener("beforeprint", fitToPaper);
fitToPaper();
