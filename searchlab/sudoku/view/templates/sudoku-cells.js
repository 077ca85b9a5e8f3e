// What the grid shows of a search.

// For each cell: its text, its classes, and a class for each candidate that it shows.
function treeCells(search, moment, showsCandidates) {
  const values = [...DATA.givens], looks = values.map((value) => (value ? "given" : "")), gone = values.map(() => 0);
  for (let link = search.link[moment]; link; link = search.above(link)) {
    const { cell, value, kind } = search.moveAt(link);
    if (kind === ELIMINATION) gone[cell] |= 1 << value;
    else [values[cell], looks[cell]] = [value, kind === GUESS ? "guess" : "forced"];
  }
  const kind = search.kinds[moment], { made, undone } = search.changes(moment), cause = search.causeAt(moment), held = holders(values);
  return values.map((value, cell) => {
    const isWithin = UNITS_OF[cell].some((unit) => cause.units.includes(unit)), isCause = cause.cells.includes(cell);
    const ground = !isWithin ? "" : kind === DEAD_END ? " dead" : " within", own = made.filter((move) => move.cell === cell);
    if (value) return { text: symbol(value), look: looks[cell] + ground + (own.length ? " latest" : "") };
    if (isCause && kind === BACKJUMP) return { text: symbol(undone.find((move) => move.cell === cell).value), look: "undone skipped" };
    if (isCause && kind === DEAD_END) return { text: "✕", look: "dead" };
    const candidates = VALUES.filter((each) => !held(cell, each) && !((gone[cell] >> each) & 1));
    const former = undone.find((move) => move.cell === cell), isInvolved = own.length || isCause || (isWithin && kind !== PLACEMENT);
    if (!isInvolved && former) return { text: symbol(former.value), look: `undone${ground}` };
    if (!own.length && !candidates.length) return { text: "∅", look: `empty${ground}` };
    if (!isInvolved && !showsCandidates) return { text: "", look: ground };
    const marks = VALUES.map((each) => {
      if (own.some((move) => move.value === each)) return "removed";
      return !candidates.includes(each) ? "" : isCause && cause.values.includes(each) ? "cause" : "open";
    });
    return { marks, look: `marks${ground}` };
  });
}

function localCells(search, moment) {
  const { values, latest } = search.boardAt(moment), held = holders(values);
  return values.map((value, cell) => {
    const look = DATA.givens[cell] ? "given" : value && held(cell, value) > 3 ? "clash" : "forced";
    return { text: symbol(value) ?? "", look: look + (latest.includes(cell) ? " latest" : "") };
  });
}
