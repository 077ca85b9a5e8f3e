// The shape of the grid.
const SIZE = DATA.boxHeight * DATA.boxWidth;
const VALUES = Array.from({ length: SIZE }, (_, index) => index + 1);
const UNITS_OF = DATA.givens.map((_, cell) => {
  const row = Math.floor(cell / SIZE), column = cell % SIZE;
  const box = row - (row % DATA.boxHeight) + Math.floor(column / DATA.boxWidth);
  return [row, SIZE + column, 2 * SIZE + box];
});

const cellName = (cell) => `r${Math.floor(cell / SIZE) + 1}c${(cell % SIZE) + 1}`;
const symbol = (value) => DATA.symbols[value - 1];
const valueName = (cell, value) => symbol(value);
const OPENING = "The puzzle as given.";

// A function that says how many cells of a cell's units hold a value.
function holders(values) {
  const counts = new Int32Array(3 * SIZE * (SIZE + 1));
  values.forEach((value, cell) => UNITS_OF[cell].forEach((unit) => counts[unit * (SIZE + 1) + value]++));
  return (cell, value) => UNITS_OF[cell].reduce((total, unit) => total + counts[unit * (SIZE + 1) + value], 0);
}
