// The panels, and the controls that they share.
const byId = (id) => document.getElementById(id);
const slider = byId("slider"), speed = byId("speed"), showCandidates = byId("candidates");
const MARKS_ACROSS = Math.ceil(Math.sqrt(SIZE));

function pencilMarks(candidates) {
  let text = "";
  for (let value = 1; value <= SIZE; value++) {
    text += (candidates >> value) & 1 ? DATA.symbols[value - 1] : " ";
    if (value % MARKS_ACROSS === 0 && value < SIZE) text += "\n";
  }
  return text;
}

class Panel {
  constructor(search) {
    this.search = search;
    this.root = byId("panel").content.firstElementChild.cloneNode(true);
    this.part("h2").textContent = this.part("h2").title = search.name;
    this.part(".board").setAttribute("aria-label", `The board of ${search.name}`);
    this.cells = DATA.givens.map((_, cell) => {
      const element = this.part(".board").appendChild(document.createElement("div"));
      element.toggleAttribute("data-top", cell >= SIZE && Math.floor(cell / SIZE) % DATA.boxHeight === 0);
      element.toggleAttribute("data-left", cell % SIZE > 0 && cell % DATA.boxWidth === 0);
      return element;
    });
    if (!search.isWhole) this.explainCut();
    byId("searches").append(this.root);
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  explainCut() {
    const { search } = this, { guesses, backtracks, peak_frontier } = search.totals;
    this.part(".cut").hidden = false;
    this.part(".cut").textContent =
      `Cut after ${counted(search.events)} events, at step ${counted(search.lastStep)} ` +
      `(see --max-events). In full: ${search.ending()}; guesses ${counted(guesses)}, ` +
      `backtracks ${counted(backtracks)}, peak frontier ${counted(peak_frontier)}.`;
  }

  show(position, deepest) {
    const { search } = this, step = Math.min(position, search.lastStep);
    const ended = search.hasEnded(step), isCut = !search.isWhole && step === search.lastStep;
    this.showBoard(step, step && !ended ? cellOf(search.move[search.placement[step]]) : -1);
    this.part(".happened").textContent = isCut
      ? "the recording is cut here: see below"
      : search.describe(step);
    this.part(".happened").classList.toggle("ended", ended || isCut);
    const counters = {
      steps: step,
      guesses: search.guesses[step],
      backtracks: search.totals.backtracks === null ? null : search.backtracks[step],
      depth: search.depth[search.nodeOf[search.linkAt(step)]],
      frontier: search.totals.peak_frontier === null ? null : search.frontier[step],
    };
    for (const [name, count] of Object.entries(counters)) this.part(`.${name}`).textContent = counted(count);
    const span = Math.max(step, 60);
    drawSeries(this.part(".depths"), search.depth, step, span, BLANKS || 1);
    drawSeries(this.part(".frontiers"), search.frontier, step, span, Math.max(search.widest[step], 10));
    drawTree(this.part(".tree"), search, step, deepest);
  }

  showBoard(step, latest) {
    this.search.cellsAt(step).forEach(({ value, kind, candidates }, cell) => {
      let look = kind, text = DATA.symbols[value - 1];
      if (!value && !candidates) [look, text] = ["dead", "✕"];
      else if (!value) [look, text] = ["marks", showCandidates.checked ? pencilMarks(candidates) : ""];
      const element = this.cells[cell], className = `cell ${look}${cell === latest ? " latest" : ""}`;
      if (element.className !== className) element.className = className;
      if (element.textContent !== text) element.textContent = text;
    });
  }
}

const layout = { "--size": SIZE, "--marks": 1.5 / MARKS_ACROSS, "--narrowest": SIZE > 9 ? "24rem" : "13rem" };
for (const [name, value] of Object.entries(layout)) document.body.style.setProperty(name, value);
const panels = DATA.searches.map((recording) => new Panel(new Search(recording)));
const END = Math.max(...panels.map((panel) => panel.search.lastStep));
slider.max = END;

let position = 0, isPlaying = false, lastFrame = 0, isFrameDue = false, drawnStep = -1;

// However fast the slider moves, the page is drawn once a frame.
function requestFrame() {
  if (!isFrameDue) requestAnimationFrame((now) => ((isFrameDue = false), frame(now)));
  isFrameDue = true;
}

function frame(now) {
  if (isPlaying) {
    const seconds = Math.min(Math.max(now - lastFrame, 0) / 1000, 0.25);
    position = Math.min(END, position + seconds * speed.value);
    lastFrame = now;
    setPlaying(position < END);
  }
  const step = (slider.value = Math.floor(position));
  byId("position").textContent = `step ${counted(step)} of ${counted(END)}`;
  if (step === drawnStep) return;
  drawnStep = step;
  // The trees share one scale of depth, so that a shallow search looks shallow.
  const depths = panels.map(({ search }) => search.deepest[Math.min(step, search.lastStep)]);
  panels.forEach((panel) => panel.show(step, Math.max(8, ...depths)));
}

function redraw() {
  document.querySelectorAll("canvas").forEach(fit);
  drawnStep = -1;
  frame(performance.now());
}

function setPlaying(wanted) {
  isPlaying = wanted;
  byId("play").textContent = wanted ? "Pause" : "Play";
  if (wanted) requestFrame();
}

function seek(step) {
  position = Math.max(0, Math.min(END, Math.floor(step)));
  setPlaying(false);
  requestFrame();
}

function togglePlaying() {
  if (position >= END) position = 0;
  lastFrame = performance.now();
  setPlaying(!isPlaying);
}

function changeSpeed(by) {
  speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + by));
}

byId("play").onclick = togglePlaying;
byId("back").onclick = () => seek(position - 1);
byId("forward").onclick = () => seek(position + 1);
slider.oninput = () => seek(Number(slider.value));
showCandidates.onchange = window.onresize = redraw;
document.onkeydown = (event) => {
  const stride = event.shiftKey ? 100 : 1;
  const action = {
    " ": togglePlaying,
    arrowleft: () => seek(position - stride),
    arrowright: () => seek(position + stride),
    home: () => seek(0),
    end: () => seek(END),
    "+": () => changeSpeed(1),
    "=": () => changeSpeed(1),
    "-": () => changeSpeed(-1),
    c: () => showCandidates.click(),
  }[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
};
redraw();
