// Starts the page, with the parts of the key that its searches need.
function play(PanelType, keys = {}) {
  const searches = DATA.searches.map((recording) => new (recording.isLocal ? LocalSearch : TreeSearch)(recording));
  const needs = {
    trees: (search) => !search.isLocal,
    moves: (search) => search.isLocal,
    patterns: (search) => search.landmarks.technique?.length,
    jumps: (search) => search.landmarks.backjump?.length,
  };
  for (const [kind, test] of Object.entries(needs)) {
    document.querySelectorAll(`.for-${kind}`).forEach((entry) => (entry.hidden = !searches.some(test)));
  }
  const jumps = { "dead end": "d", guess: "g", technique: "t", restart: "r", backjump: "j", "worse move kept": "w" };
  return new Player(searches.map((search) => new PanelType(search)), { unit: "step", jumps, keys });
}
