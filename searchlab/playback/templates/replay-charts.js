// The charts beside a picture.
const theme = { colours: {}, rem: 14 };

// Only on resizing: reading a style or a size in the middle of a frame would lay the page out again.
function readTheme() {
  const style = getComputedStyle(document.documentElement);
  theme.rem = parseFloat(style.fontSize);
  theme.colours = new Proxy({}, { get: (known, name) => (known[name] ??= style.getPropertyValue(`--${name}`).trim()) });
}

function fit(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  Object.assign(canvas, { scale: devicePixelRatio, layers: {} });
}

// What a canvas keeps from frame to frame. It is started afresh for another `key`, or to go back in `time`.
function layerOf(canvas, name, start, key = "", time = 0) {
  let layer = canvas.layers[name];
  if (layer?.key !== key || time < layer.time) {
    const image = layer?.image ?? Object.assign(element("canvas"), { width: canvas.width, height: canvas.height, scale: canvas.scale });
    const { pen, width, height } = blank(image);
    layer = canvas.layers[name] = { key, image, pen, copyTo: (other) => other.drawImage(image, 0, 0, width, height) };
    start(layer);
  }
  return Object.assign(layer, { time });
}

function blank(canvas) {
  const { scale } = canvas, width = canvas.width / scale, height = canvas.height / scale;
  const pen = canvas.getContext("2d");
  pen.setTransform(scale, 0, 0, scale, 0, 0);
  pen.clearRect(0, 0, width, height);
  Object.assign(pen, { lineWidth: 1, lineJoin: "round", font: `${0.75 * theme.rem}px system-ui, sans-serif` });
  return { pen, width, height };
}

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

// The least of 10, 20, 50, 100, ... that holds a value.
function roundScale(value) {
  const power = 10 ** Math.floor(Math.log10(Math.max(value, 10)));
  return [1, 2, 5, 10].map((digit) => digit * power).find((top) => top >= value);
}

// Values from step 0 to `step`. Each column of pixels spans the values that fall in it.
function drawSeries(canvas, values, step, span, top) {
  if (!canvas.width) return;
  const { pen, width, height } = blank(canvas), left = pen.measureText(counted(top)).width + 8;
  const x = (at) => left + (at / span) * (width - left - 2);
  const y = (value) => height - 2 - (value / top) * (height - 4);
  canvas.setAttribute("aria-label", `A chart from 0 to ${counted(top)}`);
  Object.assign(pen, { fillStyle: theme.colours.quiet, textAlign: "right", textBaseline: "top" });
  pen.fillText(counted(top), left - 5, 2);
  pen.textBaseline = "bottom";
  pen.fillText("0", left - 5, height);
  pen.fillRect(left - 2, 0, 0.7, height);
  const stride = 2 ** Math.max(0, Math.ceil(Math.log2(span / width))), known = (canvas.layers[stride] ??= []);
  const range = (start) => values.subarray(start, Math.min(start + stride, step + 1))
    .reduce(([low, high], value) => [Math.min(low, value), Math.max(high, value)], [Infinity, 0]);
  pen.beginPath();
  for (let start = 0; start <= step; start += stride) {
    for (const value of start + stride > step ? range(start) : (known[start / stride] ??= range(start))) pen.lineTo(x(start), y(value));
  }
  Object.assign(pen, { strokeStyle: theme.colours.blue, lineWidth: 1.3 }).stroke();
}

// Each node is as wide as its leaves, and its children share that width in order of age.
// A later node that is its own parent is a second root, which stands beside the first.
function layOut(parent, root, last) {
  const leaves = new Float32Array(last + 2), free = new Float32Array(last + 2);
  const middle = new Float32Array(last + 1).fill(0.5);
  const top = last + 1, above = (node) => (node === root || parent[node] === node ? top : parent[node]);
  for (let node = last; node >= root; node--) leaves[above(node)] += leaves[node] ||= 1;
  for (let node = root; node <= last; node++) {
    free[node] = free[above(node)];
    free[above(node)] += leaves[node];
    middle[node] = (free[node] + leaves[node] / 2) / leaves[top];
  }
  return middle;
}

// A large count, rounded up by at most a fifth, so that it seldom changes.
const roomFor = (count) => (count < 100 ? count : Math.ceil(1.2 ** Math.ceil(Math.log(count) / Math.log(1.2))));

// The nodes from `root` to `last`, of a tree that will grow to `final`; of those `crossed`, the range `crosses`.
// An arc shows any jump from `leapt`. A large tree is laid out with room to grow, so most frames only add to it.
// Returns a function from a point on the canvas to the nearest node.
function drawTree(canvas, { parent, depth, root, last, final, current, crossed, crosses, leapt }, deepest) {
  const { pen, width, height } = blank(canvas), { colours } = theme, columns = Math.ceil(width / 2);
  const ahead = Math.min(final, root + roomFor(last - root)), levels = roomFor(deepest), arm = crosses[1] - crosses[0] < 100 ? 2.5 : 1;
  const start = (layer) => Object.assign(layer, { middle: layOut(parent, root, ahead), node: root + 1, drawn: new Uint8Array(Math.ceil(height + 9) * columns) });
  const edges = layerOf(canvas, "edges", start, `${root} ${ahead} ${levels} ${arm}`, last + crosses[1]);
  const marks = layerOf(canvas, "marks", (layer) => (layer.cross = crosses[0]), edges.drawn);
  const x = (node) => 5 + edges.middle[node] * (width - 10);
  const y = (node) => 5 + (depth[node] / levels) * (height - 10);
  // A large tree has many nodes to a pixel, and one of them is enough.
  const isFirst = (node, bit) => {
    const spot = Math.floor(y(node)) * columns + (x(node) >> 1), wasDrawn = edges.drawn[spot] & bit;
    edges.drawn[spot] |= bit;
    return !wasDrawn;
  };
  for (; edges.node <= last; edges.node++) {
    const { node } = edges;
    if (isFirst(node, 1)) stroke(edges.pen, [[x(parent[node]), Math.min(y(parent[node]), y(node) - 1)], [x(node), y(node)]], colours.faint, 1);
  }
  for (; marks.cross < crosses[1]; marks.cross++) {
    const node = crossed[marks.cross];
    for (const slant of isFirst(node, 2) ? [arm, -arm] : []) stroke(marks.pen, [[x(node) - arm, y(node) - slant], [x(node) + arm, y(node) + slant]], colours.red, 1);
  }
  edges.copyTo(pen);
  if (crosses[1] > crosses[0]) marks.copyTo(pen);

  const route = [], every = Math.ceil((2 * levels) / height);
  let at = current;
  for (; at !== root && at !== parent[at]; at = parent[at]) if (at === current || depth[at] % every === 0) route.push(at);
  stroke(pen, [...route, at].map((node) => [x(node), y(node)]), colours.blue, 2.2);
  if (leapt) {
    pen.beginPath();
    pen.moveTo(x(leapt), y(leapt));
    pen.quadraticCurveTo(Math.min(width, Math.max(x(leapt), x(current)) + 40), (y(leapt) + y(current)) / 2, x(current), y(current));
    Object.assign(pen, { strokeStyle: colours.amber }).stroke();
  }
  disc(pen, [x(current), y(current)], 3.5, colours.ink);

  return (atX, atY) => {
    const gap = (node) => Math.hypot(x(node) - atX, y(node) - atY);
    let nearest = root;
    for (let node = root; node <= last; node++) if (gap(node) < gap(nearest)) nearest = node;
    return nearest;
  };
}
