// One recorded search. The arrays are described in recording.py.
const DATA = JSON.parse(document.getElementById("data").textContent);
const SIZE = DATA.boxHeight * DATA.boxWidth;
const GUESS = 1, ELIMINATION = 2;
const BLANKS = DATA.givens.filter((value) => !value).length;
const UNITS_OF = DATA.givens.map((_, cell) => {
  const row = Math.floor(cell / SIZE), column = cell % SIZE;
  const box = row - (row % DATA.boxHeight) + Math.floor(column / DATA.boxWidth);
  return [row, SIZE + column, 2 * SIZE + box];
});

const cellOf = (move) => move >> 7;
const valueOf = (move) => (move >> 2) & 31;
const kindOf = (move) => move & 3;
const cellName = (cell) => `r${Math.floor(cell / SIZE) + 1}c${(cell % SIZE) + 1}`;
const counted = (number) => (number === null ? "n/a" : number.toLocaleString("en"));

function accumulate(numbers, combine = (total, number) => total + number) {
  for (let at = 1; at < numbers.length; at++) numbers[at] = combine(numbers[at - 1], numbers[at]);
}

class Search {
  constructor(recording) {
    Object.assign(this, recording);
    for (const differences of [this.back, this.shown, this.frontier]) accumulate(differences);
    this.lastStep = this.shown.length - 1;
    // The search tree has a node for each step, with step 0 as its root.
    const perStep = () => new Int32Array(this.lastStep + 1);
    [this.parent, this.depth, this.guesses, this.placement] = [0, 0, 0, 0].map(perStep);
    this.nodeOf = new Int32Array(this.move.length);
    for (let link = 1, step = 0; link < this.move.length; link++) {
      const parent = this.nodeOf[link - this.back[link]], kind = kindOf(this.move[link]);
      this.nodeOf[link] = kind === ELIMINATION ? parent : ++step;
      if (kind === ELIMINATION) continue;
      this.parent[step] = parent;
      this.depth[step] = this.depth[parent] + 1;
      this.guesses[step] = this.guesses[step - 1] + (kind === GUESS);
      this.placement[step] = link;
    }
    this.backtracks = perStep();
    for (const [step] of this.deadEnds) this.backtracks[step]++;
    accumulate(this.backtracks);
    this.widest = Int32Array.from(this.frontier);
    this.deepest = this.depth.slice();
    for (const highs of [this.widest, this.deepest]) accumulate(highs, Math.max);
  }

  hasEnded(step) {
    return this.isWhole && step >= this.lastStep;
  }

  linkAt(step) {
    return this.hasEnded(step) ? this.lastLink : this.shown[step];
  }

  deadEndsAt(step) {
    return this.deadEnds.slice(step ? this.backtracks[step - 1] : 0, this.backtracks[step]);
  }

  // Each cell's value, how it got there, and its candidates as a bit mask.
  cellsAt(step) {
    const everyValue = (2 << SIZE) - 2;
    const cells = DATA.givens.map((value) => ({ value, kind: "given", candidates: everyValue }));
    for (let link = this.linkAt(step); link; link -= this.back[link]) {
      const move = this.move[link], cell = cells[cellOf(move)];
      if (kindOf(move) === ELIMINATION) cell.candidates &= ~(1 << valueOf(move));
      else Object.assign(cell, { value: valueOf(move), kind: kindOf(move) === GUESS ? "guess" : "forced" });
    }
    const used = new Int32Array(3 * SIZE);
    cells.forEach(({ value }, cell) => UNITS_OF[cell].forEach((unit) => (used[unit] |= 1 << value)));
    cells.forEach((state, cell) => UNITS_OF[cell].forEach((unit) => (state.candidates &= ~used[unit])));
    return cells;
  }

  ending() {
    const { status, reason, steps } = this.totals;
    const after = steps === null ? "" : ` after ${counted(steps)} steps`;
    return status === "solved" ? `solved${after}` : `${status}${after}: ${reason}`;
  }

  describe(step) {
    if (this.hasEnded(step)) return this.ending();
    const say = (link) => `${cellName(cellOf(this.move[link]))}: ${this.texts[this.text[link]]}`;
    const link = this.placement[step], removed = this.shown[step] - link;
    const parts = [step ? say(link) : "the puzzle as given"];
    if (removed) parts.push(say(link + 1) + (removed > 1 ? `, and ${removed - 1} more` : ""));
    const deadEnds = this.deadEndsAt(step);
    const own = deadEnds.find(([, at]) => this.nodeOf[at] === step);
    if (own) parts.push(this.texts[own[2]]);
    else if (deadEnds.length) parts.push("a waiting node is a dead end");
    return parts.join("; ");
  }
}
