// The domains at a moment. The arrays are described in recordings.py.
const OPENING = "No variable has a value yet.", LABELS = DATA.labels;
const cellName = (cell) => DATA.names.cells[cell];
const valueName = (cell, value) => DATA.names.values[cell][value - 1];

// For each variable: any `value` that it holds, its `state`, and a class for each value of its domain.
function domainsAt(search, moment) {
  const domains = LABELS.values.map((values) => ({ value: 0, state: "", marks: values.map(() => "open") }));
  const hold = (cell, value, look, isLatest) => {
    Object.assign(domains[cell], { value, isLatest }).marks.fill("gone")[value - 1] = look + (isLatest ? " latest" : "");
  };
  if (search.isLocal) {
    const { values, latest } = search.boardAt(moment);
    const step = moment < search.end ? moment : search.kept.indexOf(search.kept.at(-1));
    for (const cell of search.clashing[step]) domains[cell].state = "clash";
    values.forEach((value, cell) => value && hold(cell, value, domains[cell].state || "forced", latest.includes(cell)));
    return domains;
  }
  const { undone } = search.changes(moment), kind = search.kinds[moment], { stride } = search;
  for (let link = search.link[moment]; link; link = search.above(link)) {
    const { cell, value, kind: how } = search.moveAt(link), isNew = link > search.newest[moment - 1];
    if (how !== ELIMINATION) hold(cell, value, how === GUESS ? "guess" : "forced", isNew);
    for (const lost of how === ELIMINATION ? [cell * stride + value] : search.taken[link]) {
      domains[Math.floor(lost / stride)].marks[(lost % stride) - 1] = isNew ? "removed" : "gone";
    }
  }
  for (const { cell, value } of undone) if (domains[cell].marks[value - 1] === "open") domains[cell].marks[value - 1] = "open undone";
  for (const cell of search.causeAt(moment).cells) domains[cell].state = { [DEAD_END]: "dead", [BACKJUMP]: "skipped" }[kind] ?? "within";
  return domains;
}
