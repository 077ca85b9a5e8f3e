// The small charts under a board.
const INK = "#1c2127", BLUE = "#0072b2", RED = "#b3122c";

// Only on resizing: reading a size in the middle of a frame would lay the page out again.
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
  pen.lineWidth = 1;
  return { pen, width, height };
}

// Values from step 0 to `step`. Each column of pixels spans the values that fall in it.
function drawSeries(canvas, values, step, span, tallest) {
  const { pen, width, height } = blank(canvas);
  const y = (value) => height - 2 - (value / tallest) * (height - 4);
  const stride = Math.max(1, Math.ceil(span / width));
  pen.beginPath();
  for (let start = 0; start <= step; start += stride) {
    let low = Infinity, high = 0;
    for (let at = start; at <= Math.min(step, start + stride - 1); at++) {
      low = Math.min(low, values[at]);
      high = Math.max(high, values[at]);
    }
    pen.lineTo((start / span) * width, y(low));
    pen.lineTo((start / span) * width, y(high));
  }
  pen.strokeStyle = BLUE;
  pen.lineJoin = "bevel";
  pen.stroke();
}

// Each node is as wide as its leaves, and its children share that width in order of age.
function layOut(parent, last) {
  const leaves = new Float32Array(last + 1), free = new Float32Array(last + 1);
  const middle = new Float32Array(last + 1).fill(0.5);
  for (let node = last; node > 0; node--) leaves[parent[node]] += leaves[node] ||= 1;
  for (let node = 1; node <= last; node++) {
    free[node] = free[parent[node]];
    free[parent[node]] += leaves[node];
    middle[node] = (free[node] + leaves[node] / 2) / leaves[0];
  }
  return middle;
}

function drawTree(canvas, search, step, deepest) {
  const { pen, width, height } = blank(canvas), { parent, depth } = search;
  const middle = layOut(parent, step);
  const x = (node) => 5 + middle[node] * (width - 10);
  const y = (node) => 5 + (depth[node] / deepest) * (height - 10);
  const edge = (node) => (pen.moveTo(x(parent[node]), y(parent[node])), pen.lineTo(x(node), y(node)));
  // A large tree has many nodes to a pixel, and one of them is enough.
  const columns = Math.ceil(width / 2), drawn = new Uint8Array((deepest + 1) * columns);
  const isFirst = (node, layer) => {
    const spot = depth[node] * columns + (x(node) >> 1), wasDrawn = drawn[spot] & layer;
    drawn[spot] |= layer;
    return !wasDrawn;
  };
  pen.beginPath();
  for (let node = 1; node <= step; node++) if (isFirst(node, 1)) edge(node);
  pen.strokeStyle = "#8a929c";
  pen.stroke();

  const arm = search.backtracks[step] < 100 ? 2.5 : 1;
  pen.beginPath();
  for (let index = 0; index < search.backtracks[step]; index++) {
    const node = search.nodeOf[search.deadEnds[index][1]];
    if (!isFirst(node, 2)) continue;
    for (const slant of [arm, -arm]) {
      pen.moveTo(x(node) - arm, y(node) - slant);
      pen.lineTo(x(node) + arm, y(node) + slant);
    }
  }
  pen.strokeStyle = RED;
  pen.stroke();

  const current = search.nodeOf[search.linkAt(step)];
  pen.beginPath();
  for (let node = current; node; node = parent[node]) edge(node);
  Object.assign(pen, { strokeStyle: BLUE, lineWidth: 2.2, fillStyle: INK }).stroke();
  pen.beginPath();
  pen.arc(x(current), y(current), 3.5, 0, 2 * Math.PI);
  pen.fill();
}
