// A path search, with one moment for each turn. The arrays are described in recording.py.
const figure = (number) => (number === null ? "" : counted(number < 100 || number > 1e15 ? number : Math.round(10 * number) / 10));

class PathSearch extends Search {
  constructor(recording, nameOf) {
    super(recording);
    for (const name of ["back", "born", "rank", "node", "steps", "expanded", "frontier"]) accumulate(this[name] ?? []);
    this.nameOf = (node) => nameOf(this, node);
    this.parent = this.back.map((back, node) => node - back);
    this.depth = [];
    this.parent.forEach((parent, node) => this.depth.push(parent === node ? 0 : this.depth[parent] + 1));
    const turns = [...this.node.keys()];
    this.takenAt = this.parent.map(() => Infinity);
    for (const turn of turns.slice(1)) this.takenAt[this.node[turn]] = turn;
    this.goneAt = [...this.takenAt];
    for (const [node, by] of this.replaced) this.goneAt[node] = this.born[by];
    this.newest = turns.map(() => 0); // The last node that each turn has made.
    this.born.forEach((turn, node) => turn < turns.length && (this.newest[turn] = node));
    accumulate(this.newest, Math.max);
    this.index(turns, this.frontier, this.node.map((node) => this.depth[node]));
    const bounds = this.deepens ? this.bounds.map(([root]) => this.takenAt[root]).filter(Number.isFinite) : [];
    this.landmarks = { bound: bounds, "cheaper path": this.replaced.map(([, by]) => this.born[by]), finish: [this.end] };
    if (this.deepens) this.measure = "Path length";
  }

  figuresOf(node) {
    const g = this.g[node], h = this.h ? this.h[node] : null;
    return { g, h, f: this.weights && this.weights[0] * g + this.weights[1] * (h ?? 0) };
  }

  // What a moment shows: the nodes from `root` to `last`, and the one taken.
  view(moment) {
    const turn = this.stepOf[moment], current = this.node[turn];
    const [root, bound] = this.bounds.findLast(([first]) => first <= current);
    return { turn, current, root, bound, last: this.newest[turn] };
  }

  pathTo(node) {
    const nodes = [node];
    while (this.parent[node] !== node) nodes.push((node = this.parent[node]));
    return nodes.reverse();
  }

  // The places on the path that a moment shows, and whether it is the answer.
  route(moment) {
    const isSolved = moment === this.end && this.totals.status === "solved";
    if (isSolved && this.path) return { places: this.path, isFound: true };
    const places = this.pathTo(this.view(moment).current).map((node) => this.place[node]);
    return { places: moment === this.end && !isSolved ? places.slice(0, 1) : places, isFound: isSolved && this.isWhole };
  }

  // Calls back with each node's place, oldest first, and whether it is yet to be taken.
  eachReached(moment, visit) {
    const { turn, root, last } = this.view(moment);
    for (let node = root; node <= last; node++) {
      if (this.takenAt[node] <= turn) visit(this.place[node], false);
      else if (this.goneAt[node] > turn) visit(this.place[node], true);
    }
  }

  // The frontier's first nodes, and how many it will skip; or else the end of the path being tried.
  head(moment, count) {
    const { turn, current, last } = this.view(moment), head = [];
    if (this.deepens) return { head: this.pathTo(current).slice(-count).reverse(), stale: 0 };
    let stale = this.frontier[turn];
    for (let node = 0; node <= last; node++) {
      if (this.goneAt[node] <= turn) continue;
      stale--;
      if (head.length === count && this.rank[node] > this.rank[head.at(-1)]) continue;
      head.push(node);
      head.sort((one, other) => this.rank[one] - this.rank[other]).splice(count);
    }
    return { head, stale: Math.max(stale, 0) };
  }

  counters(moment) {
    const { turn, bound } = this.view(moment);
    return { steps: this.steps[turn], expanded: this.expanded[turn], ...(this.deepens && { bound }), cost: undefined };
  }

  treeAt(moment) {
    const { turn, current, root, last } = this.view(moment), crossed = [];
    for (let node = root; this.deepens && turn && node <= last; node++) if (this.takenAt[node] === Infinity) crossed.push(node);
    return { parent: this.parent, depth: this.depth, root, last, current, crossed };
  }

  momentOfNode(node) {
    return Number.isFinite(this.takenAt[node]) ? this.takenAt[node] : this.born[node];
  }

  describe(turn) {
    if (turn === 0) return `The start is ${this.nameOf(0)}.`;
    const { current, root, bound } = this.view(turn);
    const figures = Object.entries(this.figuresOf(current)).filter(([, value]) => value !== null);
    const taking = `Takes ${this.nameOf(current)}: ${figures.map(([name, value]) => `${name}\u00a0=\u00a0${figure(value)}`).join(", ")}.`;
    const again = this.deepens && current === root ? `Bound ${figure(bound)}${this.h ? " on f" : " on depth"}. ` : "";
    return `${again}${taking} ${this.outcome(turn, bound)}`.trim();
  }

  outcome(turn, bound) {
    if (turn === this.lastStep && this.isWhole && this.totals.status === "solved") return "It is the goal.";
    const made = this.newest[turn] - Math.max(this.newest[turn - 1], this.deepens ? this.node[turn] : 0);
    if (this.deepens && !this.h) return this.depths[turn] === bound ? "It is at the bound, so it is not expanded." : "";
    if (this.deepens) return made ? `Then it cuts off ${plural(made, "node")} with f over ${figure(bound)}.` : "";
    const dropped = this.steps[turn] - this.steps[turn - 1] - made;
    const cheaper = this.replaced.filter(([, by]) => this.born[by] === turn).map(([node]) => this.nameOf(node));
    const adding = made ? `Adds ${plural(made, "node")}` : "Adds nothing";
    const finding = cheaper.length ? `, with a cheaper path to ${listed(cheaper.slice(0, 3))}` : "";
    return `${adding}${finding}${dropped ? `; drops ${counted(dropped)} met before` : ""}.`;
  }

  ending() {
    const { cost, length } = this.totals;
    if (cost === null) return super.ending();
    const excess = cost - CHEAPEST, percent = CHEAPEST ? ` (${counted(Math.round((1000 * excess) / CHEAPEST) / 10)}%)` : "";
    const verdict = excess > 1e-9 * cost ? `${counted(excess)}${percent} more than the cheapest here` : "the cheapest here";
    return `cost ${counted(cost)}, in ${plural(length, "move")}${DATA.searches.length > 1 && this.isWhole ? `: ${verdict}` : ""}`;
  }
}

const CHEAPEST = Math.min(...DATA.searches.map(({ totals }) => totals.cost ?? Infinity));

function costsCompared(searches) {
  const groups = new Map(), costOf = ({ totals }) => totals.cost ?? Number.MAX_VALUE;
  for (const { name, totals } of searches.toSorted((one, other) => costOf(one) - costOf(other))) {
    const why = totals.status === "unsolvable" ? "no path" : `no answer (${totals.status.replace("_", " ")})`;
    const label = totals.cost?.toLocaleString("en", { maximumSignificantDigits: totals.cost % 1 ? 6 : 16 }) ?? why;
    groups.set(label, [...(groups.get(label) ?? []), name]);
  }
  return `Costs, cheapest first: ${[...groups].map(([label, names]) => `${label} by ${listed(names)}`).join("; ")}.`;
}
