// For each kind of problem: its picture's shape, a node's name, and how to draw a moment.
const SCENE = DATA.scene;

function stroke(pen, points, colour, width) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: "round" }).stroke();
}

function disc(pen, [x, y], radius, colour) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: colour }).fill();
}

function write(pen, text, [x, y], size, colour, { weight = 400, halo = false } = {}) {
  const font = `${weight} ${size}px system-ui, sans-serif`;
  Object.assign(pen, { font, fillStyle: colour, strokeStyle: theme.colours.paper, lineWidth: 0.45 * size, textAlign: "center", textBaseline: "middle" });
  if (halo) pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

function drawRoute(pen, points, isFound, width) {
  stroke(pen, points, isFound ? theme.colours.found : theme.colours.ink, isFound ? 2 * width : width);
}

function drawEnds(pen, start, goal, radius) {
  for (const [letter, point] of [["S", start], ["G", goal]]) {
    disc(pen, point, radius, theme.colours.ink);
    write(pen, letter, point, 1.3 * radius, theme.colours.paper, { weight: 700 });
  }
}

class GridPicture {
  constructor() {
    [this.left, this.top, this.columns, this.rows] = SCENE.view;
    this.aspect = this.columns / this.rows;
    this.walls = Object.assign(new Image(), { src: SCENE.walls, onload: () => player.redraw() });
  }

  nameOf(search, node) {
    return `${search.place[node] % SCENE.stride},${Math.floor(search.place[node] / SCENE.stride)}`;
  }

  draw(canvas, search, moment) {
    const { pen, width, height } = blank(canvas), side = width / this.columns, { colours } = theme;
    const corner = (place) => [((place % SCENE.stride) - this.left) * side, (Math.floor(place / SCENE.stride) - this.top) * side];
    const middle = (place) => corner(place).map((at) => at + side / 2);
    // The image is a mask, which takes the theme's colour. The cells then go under it.
    pen.imageSmoothingEnabled = side < 2;
    if (this.walls.complete) pen.drawImage(this.walls, 0, 0, width, height);
    Object.assign(pen, { globalCompositeOperation: "source-in", fillStyle: colours.wall }).fillRect(0, 0, width, height);
    pen.globalCompositeOperation = "destination-over";
    const layers = [new Path2D(), new Path2D()], size = side > 8 ? side - 1 : Math.max(side, 1);
    const drawn = new Uint8Array(Math.ceil(width) * Math.ceil(height + 1)); // A pixel may hold many cells.
    search.eachReached(moment, (place, waits) => {
      const [x, y] = corner(place), pixel = Math.floor(y) * Math.ceil(width) + Math.floor(x);
      if (!(drawn[pixel] & (1 << waits))) layers[Number(waits)].rect(...(side < 1 ? [x | 0, y | 0] : [x, y]), size, size);
      drawn[pixel] |= 1 << waits;
    });
    for (const name of search.deepens ? ["taken", "waiting"] : ["waiting", "taken"]) {
      Object.assign(pen, { fillStyle: colours[name] }).fill(layers[Number(name === "waiting")]);
    }
    Object.assign(pen, { fillStyle: colours.well }).fillRect(0, 0, width, height);
    pen.globalCompositeOperation = "source-over";
    const { places, isFound } = search.route(moment), thickness = Math.max(1.2, Math.min(side / 7, 4));
    drawRoute(pen, places.map(middle), isFound, thickness);
    disc(pen, middle(places.at(-1)), 2.4 * thickness, colours.ink);
    drawEnds(pen, middle(places[0]), middle(SCENE.goal), Math.max(0.45 * theme.rem, Math.min(side * 0.45, 1.5 * theme.rem)));
  }
}

class GraphPicture {
  constructor() {
    this.numbers = new Map(SCENE.places.map((place, number) => [place, number]));
    this.extent = [0, 1].map((axis) => SCENE.points.reduce((most, point) => Math.max(most, point[axis]), 1));
    this.aspect = Math.min(Math.max(this.extent[0] / this.extent[1], 0.8), 1.3);
  }

  nameOf(search, node) {
    return SCENE.names[this.numbers.get(search.place[node])];
  }

  draw(canvas, search, moment) {
    const { pen, width, height } = blank(canvas), { colours } = theme, { isLabelled } = SCENE;
    const size = Math.max(0.68 * theme.rem, Math.min(width / 10 / Math.sqrt(SCENE.points.length), 1.3 * theme.rem));
    const longest = width < 17 * theme.rem && SCENE.points.length > 10 ? 2 : Infinity; // Of a name.
    const isInside = SCENE.names.every((name) => name.length < 3);
    const radius = isLabelled ? (isInside ? 0.95 : 0.48) * size : Math.max(width / 400, 1.2);
    // Stretched to fill the picture: that parts the names, and hides no neighbour.
    const margins = isLabelled ? [2.6 * size, 1.7 * size] : [8, 8];
    const points = SCENE.points.map((point) =>
      [width, height].map((room, axis) => room / 2 + (this.extent[axis] > 1) * (point[axis] / this.extent[axis] - 0.5) * (room - 2 * margins[axis])));
    const at = (place) => points[this.numbers.get(place)];
    pen.beginPath();
    for (const [tail, head] of SCENE.edges) pen.moveTo(...points[tail]), pen.lineTo(...points[head]);
    Object.assign(pen, { strokeStyle: isLabelled ? colours.faint : colours.rule }).stroke();
    const { places, isFound } = search.route(moment), states = new Map();
    search.eachReached(moment, (place, waits) => (waits && search.deepens && states.has(place)) || states.set(place, waits ? "waiting" : "taken"));
    for (const [place, state] of isLabelled ? [] : states) {
      if (pen.fillStyle !== colours[state]) pen.fillStyle = colours[state];
      pen.fillRect(at(place)[0] - radius, at(place)[1] - radius, 2 * radius, 2 * radius);
    }
    drawRoute(pen, places.map(at), isFound, isLabelled ? size / 5 : 1.3);
    if (!isLabelled) return drawEnds(pen, at(places[0]), at(SCENE.goal), 0.5 * theme.rem);
    // Where they crowd each other, names cover costs.
    const hasRoom = width > 28 * theme.rem || SCENE.edges.length < 16;
    const labelEdges = () => SCENE.edges.forEach((edge) => this.labelEdge(pen, edge, points, size, radius, hasRoom));
    if (!hasRoom) labelEdges();
    SCENE.places.forEach((place, number) => {
      const [x, y] = points[number], isEnd = place === places[0] || place === SCENE.goal;
      disc(pen, [x, y], radius + (isEnd ? 2.5 : 1), colours.ink);
      disc(pen, [x, y], radius, colours[states.get(place) ?? "paper"]);
      const style = { weight: isEnd ? 700 : 400, halo: !isInside };
      write(pen, SCENE.names[number].slice(0, longest), [x, isInside ? y + 1 : y - 1.15 * size], size, colours.ink, style);
    });
    if (hasRoom) labelEdges();
  }

  labelEdge(pen, [tail, head, cost, isOneWay], points, size, radius, hasRoom) {
    const [[x, y], [toX, toY]] = [points[tail], points[head]], angle = Math.atan2(toY - y, toX - x);
    const back = (turn, length) => [toX - length * Math.cos(angle + turn), toY - length * Math.sin(angle + turn)];
    if (isOneWay) stroke(pen, [back(0.2, radius + 0.7 * size), back(0, radius + 2), back(-0.2, radius + 0.7 * size)], theme.colours.quiet, 1.5);
    // Names stand above their nodes, so a cost keeps nearer to the upper one.
    const along = isOneWay ? 0.55 : y < toY ? 0.4 : 0.6;
    if (hasRoom || Math.hypot(toX - x, toY - y) > 4.6 * size) write(pen, counted(cost), [x + along * (toX - x), y + along * (toY - y)], 0.85 * size, theme.colours.quiet, { halo: true });
  }
}

class TilesPicture {
  aspect = SCENE.columns ** 2 / SCENE.start.length;
  share = 0.24;
  wideShare = 0.36;

  // Each place on a path is the blank's cell.
  boardOf(search, node) {
    const tiles = [...SCENE.start];
    search.pathTo(node).map((each) => search.place[each]).reduce((blank, cell) => (([tiles[blank], tiles[cell]] = [tiles[cell], 0]), cell));
    return tiles;
  }

  nameOf(search, node) {
    const gap = SCENE.start.length > 10 ? " " : "";
    return this.boardOf(search, node).map((tile, cell) => (cell % SCENE.columns ? gap : cell ? " / " : "") + (tile || "_")).join("");
  }

  draw(canvas, search, moment) {
    const { pen, width } = blank(canvas), side = width / SCENE.columns, { colours } = theme, { current } = search.view(moment);
    this.boardOf(search, current).forEach((tile, cell) => {
      if (!tile) return;
      const x = (cell % SCENE.columns) * side, y = Math.floor(cell / SCENE.columns) * side;
      const hasMoved = moment < search.end && cell === search.place[search.parent[current]];
      pen.beginPath();
      pen.roundRect(x + 2, y + 2, side - 4, side - 4, side / 10);
      Object.assign(pen, { fillStyle: tile === SCENE.goal[cell] ? colours.taken : colours.well }).fill();
      Object.assign(pen, { strokeStyle: hasMoved ? colours.waiting : colours.faint, lineWidth: hasMoved ? 4 : 1 }).stroke();
      write(pen, tile, [x + side / 2, y + side / 2 + 1], side / 2, colours.ink);
    });
  }
}

class TextPicture {
  aspect = 3.5;
  share = 0.15;
  wideShare = 0.2;
  isText = true;

  nameOf(search, node) {
    return SCENE.names[search.place[node]];
  }

  draw(box, search, moment) {
    box.textContent = this.nameOf(search, search.view(moment).current);
  }
}
