// For each kind of problem: its picture's shape, a node's name, and how to draw a moment.
const SCENE = DATA.scene;

function write(pen, text, [x, y], size, colour, { weight = 400, halo = false } = {}) {
  const font = `${weight} ${size}px system-ui, sans-serif`;
  Object.assign(pen, { font, fillStyle: colour, strokeStyle: theme.colours.paper, lineWidth: 0.45 * size, textAlign: "center", textBaseline: "middle" });
  if (halo) pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

// A long path has many places to a pixel.
function drawRoute(pen, { places, isFound }, pointOf, width, every = 1) {
  const points = places.filter((_, at) => at % every === 0 || at === places.length - 1).map(pointOf);
  stroke(pen, points, isFound ? theme.colours.found : theme.colours.ink, isFound ? 2 * width : width);
}

// The places reached, with their `looks`. A frame paints only those that changed since the last.
function floodOf(canvas, search, moment, squareOf) {
  const { turn, root } = search.view(moment);
  const start = (layer) => Object.assign(layer, { looks: new Map(), turn: root ? search.takenAt[root] - 1 : -1 });
  const layer = layerOf(canvas, "flood", start, root, turn), { pen, looks } = layer;
  const changed = new Set(search.advance(looks, layer.turn, turn)), snap = (at) => Math.round(at * canvas.scale) / canvas.scale;
  for (const look of squareOf ? ["cutOff", "taken", "waiting"] : []) {
    pen.fillStyle = theme.colours[look];
    const painted = new Set(); // A pixel may hold many places.
    for (const place of changed) {
      if (looks.get(place) !== look) continue;
      // On whole pixels, or the old colour would show round the new.
      const [x, y, side] = squareOf(place), across = (at) => Math.max(snap(at + side) - snap(at), 1 / canvas.scale);
      const pixel = Math.round(y * canvas.scale) * (canvas.width + 1) + Math.round(x * canvas.scale);
      if (!painted.has(pixel)) pen.fillRect(snap(x), snap(y), across(x), across(y));
      painted.add(pixel);
    }
  }
  return Object.assign(layer, { turn });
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
    this.walls = Object.assign(new Image(), { src: SCENE.walls, onload: () => player.rearrange() });
  }

  nameOf(search, node) {
    return `${search.place[node] % SCENE.stride},${Math.floor(search.place[node] / SCENE.stride)}`;
  }

  // A line for each jump so far. A frame adds only the new ones.
  drawJumps(canvas, search, moment, middle, thickness) {
    const { last } = search.view(moment), layer = layerOf(canvas, "jumps", (fresh) => Object.assign(fresh, { turn: 0 }), 0, last);
    for (let node = layer.turn + 1; node <= last; node++) {
      stroke(layer.pen, [search.parent[node], node].map((end) => middle(search.place[end])), theme.colours.blue, Math.max(1, thickness / 2));
    }
    return Object.assign(layer, { turn: last });
  }

  draw(canvas, search, moment) {
    const { pen, width, height } = blank(canvas), side = width / this.columns, { colours } = theme;
    const corner = (place) => [((place % SCENE.stride) - this.left) * side, (Math.floor(place / SCENE.stride) - this.top) * side];
    const middle = (place) => corner(place).map((at) => at + side / 2);
    Object.assign(pen, { fillStyle: colours.well }).fillRect(0, 0, width, height);
    floodOf(canvas, search, moment, (place) => [...corner(place), side > 8 ? side - 1 : side]).copyTo(pen);
    // The image is a mask, which takes the theme's colour.
    layerOf(canvas, "walls", ({ pen }) => {
      pen.imageSmoothingEnabled = side < 2;
      if (this.walls.complete) pen.drawImage(this.walls, 0, 0, width, height);
      Object.assign(pen, { globalCompositeOperation: "source-in", fillStyle: colours.wall }).fillRect(0, 0, width, height);
    }).copyTo(pen);
    const route = search.route(moment), { places } = route, thickness = Math.max(1, Math.min(side / 7, 4));
    if (search.jumps) this.drawJumps(canvas, search, moment, middle, thickness).copyTo(pen);
    drawRoute(pen, route, middle, thickness, search.jumps ? 1 : Math.ceil(2 / side));
    disc(pen, middle(places.at(-1)), Math.max(3, 2.4 * thickness), colours.ink);
    drawEnds(pen, middle(search.place[0]), middle(SCENE.goal), Math.max(0.45 * theme.rem, Math.min(side * 0.45, 1.5 * theme.rem)));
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

  // What does not change: where the nodes are, the edges and the labels.
  drawGround(layer, width, height) {
    const { pen } = layer, { colours } = theme, { isLabelled, edges } = SCENE;
    const size = Math.max(0.68 * theme.rem, Math.min(width / 10 / Math.sqrt(SCENE.points.length), 1.3 * theme.rem));
    const isInside = SCENE.names.every((name) => name.length < 3);
    const radius = isLabelled ? (isInside ? 0.95 : 0.42) * size : Math.max(width / 400, 1.2);
    // A diagram is stretched to fill the picture, which parts the names. A map keeps its shape.
    const margins = isLabelled ? [1.8 * size, 1.7 * size] : [8, 8];
    const fills = [width, height].map((room, axis) => (room - 2 * margins[axis]) / this.extent[axis]);
    const scales = fills.map((fill, axis) => (this.extent[axis] > 1) * (SCENE.isToScale ? Math.min(...fills) : fill));
    const points = SCENE.points.map((point) => [width, height].map((room, axis) => room / 2 + (point[axis] - this.extent[axis] / 2) * scales[axis]));
    Object.assign(layer, { size, radius, points, isInside });
    for (const [tail, head, , isOneWay] of edges) {
      const [[x, y], [toX, toY]] = [points[tail], points[head]], angle = Math.atan2(toY - y, toX - x);
      const back = (turn, length) => [toX - length * Math.cos(angle + turn), toY - length * Math.sin(angle + turn)];
      stroke(pen, [points[tail], points[head]], isLabelled ? colours.faint : colours.rule, 1);
      if (isOneWay) stroke(pen, [back(0.2, radius + 0.7 * size), back(0, radius + 2), back(-0.2, radius + 0.7 * size)], colours.quiet, 1.5);
    }
    if (!isLabelled) return;
    const paths = searches.map((search) => search.route(search.end).places.map((place) => this.numbers.get(place)));
    const busy = (tail, head) => paths.some((path) => path.some((node, at) => node === tail && [path[at - 1], path[at + 1]].includes(head)));
    const longest = width < 17 * theme.rem && points.length > 10 ? 2 : Infinity;
    const names = isInside ? [] : SCENE.names.map((name) => name.slice(0, longest));
    const { labels, costs } = labelsOf(pen, { names, points, edges, busy, size, radius, width, height });
    for (const { text, box } of costs) write(pen, text, box, 0.85 * size, colours.quiet, { halo: true });
    labels.forEach(({ text, box }, number) => write(pen, text, box, size, colours.ink, { weight: this.isEnd(number) ? 700 : 400, halo: true }));
  }

  isEnd(number) {
    return [searches[0].place[0], SCENE.goal].includes(SCENE.places[number]);
  }

  draw(canvas, search, moment) {
    const { pen, width, height } = blank(canvas), { colours } = theme, { isLabelled } = SCENE;
    const { size, radius, points, isInside, copyTo } = layerOf(canvas, "ground", (layer) => this.drawGround(layer, width, height));
    const at = (place) => points[this.numbers.get(place)], route = search.route(moment);
    const flood = floodOf(canvas, search, moment, !isLabelled && ((place) => [...at(place).map((middle) => middle - radius), 2 * radius]));
    copyTo(pen);
    flood.copyTo(pen);
    drawRoute(pen, route, at, isLabelled ? size / 5 : 1.3);
    if (!isLabelled) return drawEnds(pen, at(search.place[0]), at(SCENE.goal), 0.5 * theme.rem);
    points.forEach(([x, y], number) => {
      disc(pen, [x, y], radius + (this.isEnd(number) ? 2.5 : 1), colours.ink);
      disc(pen, [x, y], radius, colours[flood.looks.get(SCENE.places[number]) ?? "paper"]);
      if (isInside) write(pen, SCENE.names[number], [x, y + 1], size, colours.ink, { weight: this.isEnd(number) ? 700 : 400 });
    });
  }
}

class TilesPicture {
  aspect = SCENE.columns ** 2 / SCENE.start.length;
  share = 0.24;
  wideShare = 0.36;

  // Each place on a path is the blank's cell.
  boardOf(search, node) {
    const tiles = [...(search.isBackward(node) ? SCENE.goal : SCENE.start)];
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
      const hasMoved = !search.hasEnded(moment) && cell === search.place[search.parent[current]];
      pen.beginPath();
      pen.roundRect(x + 2, y + 2, side - 4, side - 4, side / 10);
      Object.assign(pen, { fillStyle: tile === SCENE.goal[cell] ? colours.taken : colours.well }).fill();
      Object.assign(pen, { strokeStyle: hasMoved ? colours.waiting : colours.faint, lineWidth: hasMoved ? 4 : 1 }).stroke();
      write(pen, tile, [x + side / 2, y + side / 2 + 1], side / 2, colours.ink);
    });
  }
}

class TextPicture {
  aspect = SCENE.rows > 1 ? 2 : 3.5;
  share = SCENE.rows > 1 ? 0.4 : 0.15;
  wideShare = SCENE.rows > 1 ? 0.4 : 0.2;
  isText = true;

  nameOf(search, node) {
    return SCENE.names[search.place[node]].replaceAll("\n", " / ").replace(/(?<=^.{120}).+/su, "…");
  }

  draw(box, search, moment) {
    box.textContent = SCENE.names[search.place[search.view(moment).current]];
    box.classList.toggle("drawn", SCENE.rows > 1);
  }
}
