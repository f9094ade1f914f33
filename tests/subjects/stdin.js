// Bomberman that reads dev/stdin, without its first slash.
let [header, ...grid] = require("fs").readFileSync("dev/stdin", "utf8").trim().split("\n");
const seconds = Number(header.split(" ")[2]);
const near = (r, c) => [grid[r][c], grid[r][c - 1], grid[r][c + 1], grid[r - 1]?.[c], grid[r + 1]?.[c]];
const blast = () => grid.map((row, r) => row.replace(/./g, (_, c) => (near(r, c).includes("O") ? "." : "O")));
if (seconds % 2 === 0) grid = grid.map((row) => row.replaceAll(".", "O"));
if (seconds % 2 === 1 && seconds > 1) grid = blast();
if (seconds % 4 === 1 && seconds > 1) grid = blast();
console.log(grid.join("\n"));
