// In a report, hands each table to DataTables, as bundled by itables. `bundle` is its source.
const source = new Blob([bundle], { type: "text/javascript" });
const { jQuery } = await import(URL.createObjectURL(source));

for (const table of document.querySelectorAll(".tl-grid table")) {
  const isLong = table.tBodies[0].rows.length > table.dataset.pageLength;
  jQuery(table).DataTable({
    order: [],
    autoWidth: false,
    paging: isLong,
    layout: { topStart: "search", topEnd: isLong ? ["info", { paging: { numbers: false, firstLast: false } }] : null, bottomStart: null, bottomEnd: null },
    language: { search: "", searchPlaceholder: "Search", info: "_START_–_END_ of _TOTAL_", infoEmpty: "", infoFiltered: "", zeroRecords: "No rows", emptyTable: "No rows" },
  });
}
