/* Sorts each table[data-sortable]. One with data-search also gets a search box and shows its rows in
   batches, because laying out thousands of rows takes seconds. Without scripts, all rows show. */
"use strict";
for (const table of document.querySelectorAll("table[data-sortable]")) {
  const BATCH = 100;
  const body = table.tBodies[0];
  const rows = [...body.rows];
  const headers = [...table.tHead.rows[0].cells];
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const search = make("input", { type: "search" });
  const count = make("span", { role: "status", className: "aside" });
  const more = make("button", { type: "button", textContent: "Show more" });
  const searchable = new Map();
  let limit = table.dataset.search ? BATCH : Infinity;

  const wordsOf = (row) => {
    if (!searchable.has(row)) {
      const words = [...row.cells].map((cell) => cell.title || (cell.matches("td:has(a)") ? "" : cell.textContent));
      searchable.set(row, plain(words.join(" ")));
    }
    return searchable.get(row);
  };

  const show = (most = limit) => {
    const wanted = plain(search.value.trim());
    const found = wanted ? rows.filter((row) => wordsOf(row).includes(wanted)) : rows;
    body.replaceChildren(...found.slice(0, most));
    count.textContent = `Showing ${body.rows.length} of ${found.length}`;
    more.hidden = found.length <= most;
  };

  const sortBy = (header) => {
    const column = header.cellIndex;
    const direction = header.ariaSort === "ascending" ? -1 : 1;
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    const keys = new Map(rows.map((row) => {
      const text = row.cells[column].textContent;
      const number = column ? text.match(/-?\d+(\.\d+)?/) : null;
      return [row, { text, number: number ? Number(number[0]) : -Number.MAX_VALUE }];
    }));
    rows.sort((one, other) => {
      const [a, b] = [keys.get(one), keys.get(other)];
      return direction * (a.number - b.number || compare(a.text, b.text));
    });
    for (const other of headers) other.ariaSort = null;
    header.ariaSort = direction > 0 ? "ascending" : "descending";
    show();
  };

  for (const header of headers) {
    const button = make("button", { type: "button", textContent: header.textContent });
    button.addEventListener("click", () => sortBy(header));
    header.replaceChildren(button);
  }
  if (table.dataset.search) {
    const label = make("label", { textContent: `${table.dataset.search} ` });
    const [above, below] = [make("p", { className: "tools" }), make("p", { className: "tools" })];
    label.append(search);
    above.append(label);
    below.append(count, more);
    table.parentElement.before(above);
    table.parentElement.after(below);
    search.addEventListener("input", () => show());
    more.addEventListener("click", () => { limit *= 2; show(); });
    addEventListener("beforeprint", () => show(Infinity));
    addEventListener("afterprint", () => show());
    show();
  }
  table.classList.add("ready");
}
