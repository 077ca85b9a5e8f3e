// The board, and the start of the page.
class BoardPanel extends Panel {
  constructor(search) {
    super(search);
    const [columns, rows, board] = ["numbers columns", "numbers rows", "board"].map((name) => element("div", name));
    for (const numbers of [columns, rows]) numbers.append(...VALUES.map((number) => element("span", "", number)));
    this.part(".picture").append(columns, rows, board);
    board.setAttribute("role", "img");
    board.setAttribute("aria-label", `The board of ${search.name}`);
    this.cells = DATA.givens.map((_, cell) => {
      const own = board.appendChild(element("div"));
      own.toggleAttribute("data-top", cell >= SIZE && Math.floor(cell / SIZE) % DATA.boxHeight === 0);
      own.toggleAttribute("data-left", cell % SIZE > 0 && cell % DATA.boxWidth === 0);
      return own;
    });
  }

  draw(moment) {
    (this.search.isLocal ? localCells : treeCells)(this.search, moment, byId("candidates").checked).forEach(({ text, look, marks }, cell) => {
      const own = this.cells[cell], state = `${look} ${text} ${marks}`;
      if (own.state === state) return;
      Object.assign(own, { state, className: `cell ${look}`, textContent: text ?? "" });
      if (marks) own.append(...marks.map((mark, index) => element("i", mark, mark && symbol(index + 1))));
    });
  }
}

document.body.style.setProperty("--size", SIZE);
document.body.style.setProperty("--marks", Math.ceil(Math.sqrt(SIZE)));
const player = play(BoardPanel, { c: () => byId("candidates").click() });
byId("candidates").onchange = () => player.redraw();
