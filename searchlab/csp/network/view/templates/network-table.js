// A row for each variable, with its values. For queens, that is a chessboard.
const IS_CHESS = DATA.picture === "queens", QUEEN = "♛\ufe0e";
const longest = (lists) => Math.max(...lists.map((list) => list.length), 1);

class TablePanel extends Panel {
  constructor(search) {
    super(search);
    const table = this.part(".picture").appendChild(element("div", DATA.picture));
    table.setAttribute("role", "img");
    table.setAttribute("aria-label", `The variables of ${search.name}`);
    if (IS_CHESS) table.appendChild(element("div", "row")).append(...["", ...LABELS.values[0]].map((text) => element("b", "", text)));
    this.rows = LABELS.cells.map((name, cell) => {
      const row = table.appendChild(element("div")), chips = LABELS.values[cell].map((text) => Object.assign(element("span", "", text), { title: text }));
      row.append(Object.assign(element("b", "", name), { title: name }), ...chips);
      return { row, chips };
    });
    // In ems. A long domain takes several lines, and many variables several columns.
    const size = longest(LABELS.values), across = IS_CHESS ? size : Math.min(size, Math.max(12, Math.ceil(Math.sqrt(size))));
    const all = [...new Set([...LABELS.values].sort((one, other) => other.length - one.length).flat())];
    // Equal values stand in one column, if there is room.
    for (const chip of all.length > across ? [] : this.rows.flatMap(({ chips }) => chips)) chip.style.gridArea = `1 / ${all.indexOf(chip.title) + 2}`;
    const ems = (texts) => Math.min(longest(texts), 12) * 0.62 + 0.9, lines = Math.ceil(size / across);
    const [label, chip] = IS_CHESS ? [1.2, 1.5] : [ems(LABELS.cells) + 0.4, ems(all)];
    const count = this.rows.length + IS_CHESS, wide = label + across * chip, high = 1.5 * lines;
    const columns = IS_CHESS ? 1 : Math.max(1, Math.round(Math.sqrt((count * high) / wide / 1.2))), rows = Math.ceil(count / columns);
    this.aspect = (columns * wide) / (rows * high);
    for (const [name, value] of Object.entries({ across, lines, rows, label: `${label}em`, ems: columns * wide })) table.style.setProperty(`--${name}`, value);
  }

  draw(moment) {
    domainsAt(this.search, moment).forEach(({ state, marks }, cell) => {
      const { row, chips } = this.rows[cell];
      row.className = `row ${state === "clash" ? "" : state}`;
      marks.forEach((mark, index) => {
        const chip = chips[index];
        if (chip.mark === mark) return;
        Object.assign(chip, { mark, className: `cell ${mark}` });
        if (IS_CHESS) chip.textContent = { gone: "", open: "•", removed: "×" }[mark] ?? QUEEN;
      });
    });
  }
}
