// A node is filled with its colour. Until it has one, it is ringed with a slice for each candidate.
const PALETTE = ["#e69f00", "#56b4e9", "#00b386", "#f0e442", "#cc79a7", "#ef6a3a", "#9a8cf0", "#b0b0b0"];
const paint = (value) => PALETTE[value - 1] ?? `hsl(${value * 137.5} 60% 68%)`;
const MOST_IN_KEY = 12;

// Fills the box, then pushes apart the nodes that are nearer than `gap`.
function spread(width, height, gap) {
  const sides = [width, height], margin = 0.46 * gap;
  // Nodes with no edge, such as Tasmania, stand in rows below, where no edge can seem to reach them.
  const linked = Object.values(DATA.points), across = Math.floor(width / gap);
  const above = height - gap * Math.ceil((LABELS.cells.length - linked.length) / across);
  let lone = 0;
  const points = LABELS.cells.map((_, cell) => DATA.points[cell]?.map((at, axis) => {
    const all = linked.map((other) => other[axis]), low = Math.min(...all), span = Math.max(...all) - low;
    return margin + (span > 0.2 ? (at - low) / span : 0.5) * ([width, above][axis] - 2 * margin);
  }) ?? [width - gap * ((lone % across) + 0.5), above + gap * (Math.floor(lone++ / across) + 0.5)]);
  for (let round = 0; round < 60; round++) {
    for (const one of points) for (const other of points) {
      const distance = Math.hypot(one[0] - other[0], one[1] - other[1]);
      for (const axis of distance && distance < gap ? [0, 1] : []) {
        const moved = one[axis] + ((one[axis] - other[axis]) * (gap / distance - 1)) / 2;
        one[axis] = Math.max(margin, Math.min(sides[axis] - margin, moved));
      }
    }
  }
  return points;
}

class GraphPanel extends Panel {
  constructor(search) {
    super(search);
    this.canvas = this.part(".picture").appendChild(element("canvas"));
    this.canvas.setAttribute("role", "img");
    this.canvas.setAttribute("aria-label", `The graph of ${search.name}`);
  }

  draw(moment) {
    const { pen, width, height } = blank(this.canvas), { colours } = theme, domains = domainsAt(this.search, moment);
    const gap = Math.min(0.8 * Math.sqrt((width * height) / domains.length), width / 4), radius = 0.33 * gap;
    const points = (this.canvas.layers.points ??= spread(width, height, gap));
    for (const ends of DATA.edges) {
      const [one, other] = ends.map((cell) => domains[cell]), clashes = one.value && one.value === other.value;
      const isLit = one.isLatest || other.isLatest, colour = clashes ? colours.red : isLit ? colours.ink : colours.faint;
      stroke(pen, ends.map((cell) => points[cell]), colour, clashes ? 3 : isLit ? 1.6 : 0.8);
    }
    const halos = { dead: colours.red, clash: colours.red, skipped: colours.amber, within: colours.blue };
    domains.forEach(({ value, state, marks, isLatest }, cell) => {
      const point = points[cell], halo = halos[state] ?? (isLatest && colours.ink), turn = (index) => (index / marks.length - 0.25) * 2 * Math.PI;
      if (halo) disc(pen, point, 1.32 * radius, halo), disc(pen, point, 1.12 * radius, colours.paper);
      disc(pen, point, radius + 0.7, colours.faint);
      disc(pen, point, radius, value ? paint(value) : state === "dead" ? colours.alarm : colours.paper);
      marks.forEach((mark, index) => {
        if (!mark.startsWith("open")) return;
        pen.beginPath();
        pen.arc(...point, 0.85 * radius, turn(index + 0.03), turn(index + 0.97));
        Object.assign(pen, { strokeStyle: paint(index + 1), lineWidth: 0.3 * radius, lineCap: "butt" }).stroke();
      });
      // The colour's number is there too, for those who cannot tell the colours apart.
      const name = LABELS.cells[cell], isNumbered = value && radius > 11, size = Math.max(0.68 * radius, 7);
      const text = name.length > 5 ? `${name.slice(0, 4)}…` : name;
      Object.assign(pen, { fillStyle: value ? "#111" : colours.ink, textAlign: "center", textBaseline: "middle", font: `600 ${size}px system-ui, sans-serif` });
      pen.fillText(text, point[0], point[1] + (isNumbered ? -0.2 : 0.05) * radius, (value ? 1.7 : 1.35) * radius);
      pen.font = `${Math.max(0.5 * radius, 7)}px system-ui, sans-serif`;
      if (isNumbered) pen.fillText(value, point[0], point[1] + 0.52 * radius);
    });
  }
}

byId("colours")?.append(...LABELS.values[0].slice(0, MOST_IN_KEY).map((text, index) => {
  const swatch = element("span", "node", text);
  swatch.style.background = paint(index + 1);
  return swatch;
}));
