// A systematic search. The arrays are described in recording.py. A problem's script names the cells and values.
const GUESS = 1, ELIMINATION = 2;
const [START, PLACEMENT, DEDUCTION, DEAD_END, RESTART, BACKJUMP] = "012345";
const MOST_NAMED = 5, MOST_CLAUSES = 3;

class TreeSearch extends Search {
  constructor(recording) {
    super(recording);
    for (const differences of [this.back, this.link, this.frontier]) accumulate(differences);
    // The tree has a node for each step, with step 0 as its root.
    [this.parent, this.depth, this.nodeOf] = [[0], [0], [0]];
    for (let link = 1; link < this.move.length; link++) {
      const parent = this.nodeOf[this.above(link)], isNode = this.moveAt(link).kind !== ELIMINATION;
      this.nodeOf.push(isNode ? this.parent.length : parent);
      if (isNode) this.parent.push(parent), this.depth.push(this.depth[parent] + 1);
    }
    const kinds = [...this.kinds], where = (test) => [...kinds.keys()].filter(test);
    const tally = (test) => accumulate(kinds.map((_, moment) => Number(test(moment))));
    const is = (kind) => (moment) => kinds[moment] === kind;
    const isGuess = (moment) => is(PLACEMENT)(moment) && this.moveAt(this.link[moment]).kind === GUESS;
    this.landmarks = { "dead end": where(is(DEAD_END)), guess: where(isGuess), technique: where(is(DEDUCTION)), restart: where(is(RESTART)), backjump: where(is(BACKJUMP)) };
    [this.guesses, this.backtracks] = [isGuess, is(DEAD_END)].map(tally);
    this.newest = accumulate([...this.link], Math.max);
    this.index(tally(is(PLACEMENT)), this.frontier, this.link.map((link) => this.depth[this.nodeOf[link]]));
    this.link.push(this.lastLink);
    this.depths[this.end] = this.depth[this.nodeOf[this.lastLink]];
  }

  above(link) {
    return link - this.back[link];
  }

  moveAt(link) {
    const move = this.move[link];
    return { cell: Math.floor((move >> 2) / this.stride), value: (move >> 2) % this.stride, kind: move & 3 };
  }

  causeAt(moment) {
    const [text, units, cells, values] = this.causes[this.cause[moment]] ?? ["", [], [], []];
    return { text, units, cells, values };
  }

  // The moves that a moment makes; and before those, the placements that it undoes and redoes.
  changes(moment) {
    const made = [], undone = [], redone = [];
    if (moment === 0 || moment === this.end) return { made, undone, redone };
    let from = this.link[moment - 1], to = this.link[moment];
    for (; to > this.newest[moment - 1]; to = this.above(to)) made.unshift(this.moveAt(to));
    while (from !== to) {
      const isUndoing = from > to, move = this.moveAt(Math.max(from, to));
      if (move.kind !== ELIMINATION) (isUndoing ? undone : redone).push(move);
      if (isUndoing) from = this.above(from);
      else to = this.above(to);
    }
    return { made, undone, redone };
  }

  counters(moment) {
    const at = Math.min(moment, this.end - 1), backtracks = this.totals.backtracks === null ? null : this.backtracks[at];
    return { steps: this.stepOf[at], guesses: this.guesses[at], backtracks };
  }

  treeAt(moment) {
    const { parent, depth } = this, nodeAt = (at) => this.nodeOf[this.link[at]];
    const crossed = (this.crossed ??= this.landmarks["dead end"].map(nodeAt)), crosses = [0, this.backtracks[Math.min(moment, this.end - 1)]];
    const leapt = this.kinds[moment] === BACKJUMP ? nodeAt(moment - 1) : 0;
    return { leapt, parent, depth, root: 0, last: this.stepOf[moment], final: this.lastStep, current: nodeAt(moment), crossed, crosses };
  }

  momentOfNode(node) {
    return this.firstOf[node];
  }

  describe(moment) {
    const kind = this.kinds[moment], { made, undone, redone } = this.changes(moment), cause = this.causeAt(moment);
    const undoing = `undoing ${plural(undone.length, "placement")}`;
    if (kind === START) return OPENING;
    if (kind === RESTART) return `Restart ${this.landmarks.restart.indexOf(moment) + 1}: back to the root, ${undoing}.`;
    if (kind === BACKJUMP) {
      const skipped = shortList(cause.cells.map(cellName), "others");
      return `Backjump to ${cellName(undone.at(-1).cell)}, ${undoing}: other values of ${skipped} would not help.`;
    }
    let journey = undone.length ? `Back to ${cellName(undone.at(-1).cell)}, ${undoing}. ` : "";
    if (redone.length) journey = `On to a waiting node, ${undoing} and redoing ${counted(redone.length)}. `;
    if (kind === PLACEMENT) return `${journey}${cellName(made[0].cell)}: ${cause.text}.`;
    if (kind === DEAD_END) return `${journey}Dead end: ${cause.text}.`;
    const removals = removalsIn(made, cause.values);
    return journey + (cause.cells.length ? `${cause.text}, so ${removals}.` : `By ${cause.text}, ${removals}.`);
  }
}

function shortList(names, noun) {
  return listed(names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED - 1), `${names.length - MOST_NAMED + 1} ${noun}`] : names);
}

// "it leaves r4c1 and r4c3", or "2 and 7 leave r1c1; 5 leaves r1c2".
function removalsIn(moves, known) {
  const losers = new Map(), groups = new Map(), add = (map, key, item) => map.set(key, [...(map.get(key) ?? []), item]);
  for (const { cell, value } of [...moves].sort((one, other) => one.value - other.value)) add(losers, valueName(cell, value), cellName(cell));
  for (const [name, cells] of losers) add(groups, shortList(cells, "other cells"), name);
  const subject = (symbols) => (known.length === 1 ? "it" : shortList(symbols, "other values"));
  const clauses = [...groups].map(([cells, symbols]) => `${subject(symbols)} leave${symbols.length > 1 ? "" : "s"} ${cells}`);
  return clauses.length > MOST_CLAUSES ? `the ${moves.length} candidates that are struck out leave` : clauses.join("; ");
}
