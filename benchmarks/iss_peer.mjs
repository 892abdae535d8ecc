// Runs the Interactive Sudoku Solver for iss.py: node iss_peer.mjs CHECKOUT
// Each line of input is {"input", "cap"}, and gets a line of {"status", "digits", "seconds"}.
// With {"input", "count"} it counts up to that many solutions, or with 0 all, and gives {"count", "seconds"}.
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

globalThis.self = globalThis;
globalThis.VERSION_PARAM = "";
const load = (file) => import(pathToFileURL(resolve(process.argv[2], "js", file)));
const { SudokuParser } = await load("sudoku_parser.js");
const { SudokuBuilder } = await load("solver/sudoku_builder.js");

class Capped extends Error {}

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

const solverOf = (input) => SudokuBuilder.build(SudokuBuilder.resolveConstraint(SudokuParser.parseText(input)));

function prove(input, deadline) {
  const solver = solverOf(input);
  solver.setProgressCallback(() => {
    if (cpuSeconds() > deadline) throw new Capped();
  }, 11);
  const first = solver.nthSolution(0);
  if (!first) return { status: "none" };
  const digits = Array.from(first.slice(0, solver.geometry().numGridCells)).join(" ");
  return { status: solver.nthSolution(1) ? "multiple" : "unique", digits };
}

for await (const line of createInterface({ input: process.stdin })) {
  const { input, cap, count } = JSON.parse(line);
  const start = cpuSeconds();
  let result;
  try {
    result = count === undefined ? prove(input, start + cap) : { count: solverOf(input).countSolutions(count) };
  } catch (error) {
    result = { status: error instanceof Capped ? "unknown" : "error" };
  }
  console.log(JSON.stringify({ ...result, seconds: cpuSeconds() - start }));
}
