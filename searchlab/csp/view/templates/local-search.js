// A local search, with one moment for each move. The arrays are described in local_recording.py.
const UNDONE = 1, SWAP = 2;

class LocalSearch extends Search {
  measure = "Conflicts";

  constructor(recording) {
    super(recording);
    const steps = [...this.move.keys()], tried = accumulate(this.conflicts);
    this.kept = accumulate(steps.map((step) => Number(!(this.move[step] & UNDONE))));
    this.standing = [0];
    for (const step of steps.slice(1)) this.standing.push(this.move[step] & UNDONE ? this.standing.at(-1) : tried[step]);
    const blanks = DATA.givens.filter((value) => !value).length;
    const isUphill = (step) => step > blanks && this.standing[step] > this.standing[step - 1];
    this.landmarks = { "worse move kept": steps.filter(isUphill) };
    this.index(steps, this.standing, steps.map(() => 0));
  }

  moveAt(step) {
    const move = this.move[step], what = (move >> 2) % this.stride;
    return { cell: Math.floor((move >> 2) / this.stride), isUndone: Boolean(move & UNDONE), ...(move & SWAP ? { other: what } : { value: what }) };
  }

  counters(moment) {
    const step = this.stepOf[moment];
    return { steps: step, kept: this.kept[step], rejected: step - this.kept[step] };
  }

  describe(step) {
    if (step === 0) return OPENING;
    const { cell, other, value, isUndone } = this.moveAt(step), [before, after] = [this.standing[step - 1], this.conflicts[step]];
    const move = value ? `${cellName(cell)}: trying ${valueName(cell, value)}` : `Swapping ${cellName(cell)} and ${cellName(other)}`;
    const effect = before === after ? `stay at ${after}` : `${after > before ? "rise" : "fall"} from ${before} to ${after}`;
    return `${move}. Conflicts ${effect}${isUndone ? ", and the move is undone" : ""}.`;
  }

  // The latest move is shown as tried, even if it is then undone.
  boardAt(moment) {
    const values = [...DATA.givens], latest = moment > 0 && moment < this.end ? this.moveAt(moment) : {};
    for (let step = 1; step <= this.stepOf[moment]; step++) {
      if (this.move[step] & UNDONE && step !== moment) continue;
      const { cell, other, value } = this.moveAt(step);
      if (value) values[cell] = value;
      else [values[cell], values[other]] = [values[other], values[cell]];
    }
    return { values, latest: [latest.cell, latest.other] };
  }
}
