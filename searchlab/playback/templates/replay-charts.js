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
  canvas.scale = devicePixelRatio;
}

function blank(canvas) {
  const { scale } = canvas, width = canvas.width / scale, height = canvas.height / scale;
  const pen = canvas.getContext("2d");
  pen.setTransform(scale, 0, 0, scale, 0, 0);
  pen.clearRect(0, 0, width, height);
  Object.assign(pen, { lineWidth: 1, lineJoin: "round", font: `${0.75 * theme.rem}px system-ui, sans-serif` });
  return { pen, width, height };
}

// The least of 10, 20, 50, 100, ... that holds a value.
function roundScale(value) {
  const power = 10 ** Math.floor(Math.log10(Math.max(value, 10)));
  return [1, 2, 5, 10].map((digit) => digit * power).find((top) => top >= value);
}

// Values from step 0 to `step`. Each column of pixels spans the values that fall in it.
function drawSeries(canvas, values, step, span, top) {
  const { pen, width, height } = blank(canvas), left = pen.measureText(counted(top)).width + 8;
  const x = (at) => left + (at / span) * (width - left - 2);
  const y = (value) => height - 2 - (value / top) * (height - 4);
  canvas.setAttribute("aria-label", `A chart from 0 to ${counted(top)}`);
  Object.assign(pen, { fillStyle: theme.colours.quiet, textAlign: "right", textBaseline: "top" });
  pen.fillText(counted(top), left - 5, 2);
  pen.textBaseline = "bottom";
  pen.fillText("0", left - 5, height);
  pen.fillRect(left - 2, 0, 0.7, height);
  const stride = Math.max(1, Math.ceil(span / width));
  pen.beginPath();
  for (let start = 0; start <= step; start += stride) {
    let low = Infinity, high = 0;
    for (let at = start; at <= step && at < start + stride; at++) (low = Math.min(low, values[at])), (high = Math.max(high, values[at]));
    pen.lineTo(x(start), y(low));
    pen.lineTo(x(start), y(high));
  }
  Object.assign(pen, { strokeStyle: theme.colours.blue, lineWidth: 1.3 }).stroke();
}

// Each node is as wide as its leaves, and its children share that width in order of age.
function layOut(parent, root, last) {
  const leaves = new Float32Array(last + 1), free = new Float32Array(last + 1);
  const middle = new Float32Array(last + 1).fill(0.5);
  for (let node = last; node > root; node--) leaves[parent[node]] += leaves[node] ||= 1;
  for (let node = root + 1; node <= last; node++) {
    free[node] = free[parent[node]];
    free[parent[node]] += leaves[node];
    middle[node] = (free[node] + leaves[node] / 2) / leaves[root];
  }
  return middle;
}

// Returns a function from a point on the canvas to the nearest node.
function drawTree(canvas, { parent, depth, root, last, current, crossed }, deepest) {
  const { pen, width, height } = blank(canvas), middle = layOut(parent, root, last), { colours } = theme;
  const x = (node) => 5 + middle[node] * (width - 10);
  const y = (node) => 5 + (depth[node] / deepest) * (height - 10);
  const edge = (node) => (pen.moveTo(x(parent[node]), Math.min(y(parent[node]), y(node) - 1)), pen.lineTo(x(node), y(node)));
  // A large tree has many nodes to a pixel, and one of them is enough.
  const columns = Math.ceil(width / 2), drawn = new Uint8Array(Math.ceil(height + 9) * columns);
  const isFirst = (node, layer) => {
    const spot = Math.floor(y(node)) * columns + (x(node) >> 1), wasDrawn = drawn[spot] & layer;
    drawn[spot] |= layer;
    return !wasDrawn;
  };
  pen.beginPath();
  for (let node = root + 1; node <= last; node++) if (isFirst(node, 1)) edge(node);
  Object.assign(pen, { strokeStyle: colours.faint }).stroke();

  const arm = crossed.length < 100 ? 2.5 : 1;
  pen.beginPath();
  for (const node of crossed) {
    for (const slant of isFirst(node, 2) ? [arm, -arm] : []) {
      pen.moveTo(x(node) - arm, y(node) - slant);
      pen.lineTo(x(node) + arm, y(node) + slant);
    }
  }
  Object.assign(pen, { strokeStyle: colours.red }).stroke();

  pen.beginPath();
  for (let node = current; node !== root; node = parent[node]) edge(node);
  Object.assign(pen, { strokeStyle: colours.blue, lineWidth: 2.2, fillStyle: colours.ink }).stroke();
  pen.beginPath();
  pen.arc(x(current), y(current), 3.5, 0, 2 * Math.PI);
  pen.fill();

  return (atX, atY) => {
    const gap = (node) => Math.hypot(x(node) - atX, y(node) - atY);
    let nearest = root;
    for (let node = root; node <= last; node++) if (gap(node) < gap(nearest)) nearest = node;
    return nearest;
  };
}
