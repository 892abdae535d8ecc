// Puts answers to the answer check of puzz.link, for pencil_checker.py: a JSON line in, a JSON line out.
//     node pencil_checker.cjs PZPRJS_CHECKOUT
const pzpr = require(require("path").resolve(process.argv[2]));

const isBorder = (board, answer, key) => (answer[key] || []).map(([x, y]) => board.getb(x, y));

// Whether the board now shows the answer. The site refuses some entries, such as a line through a clue.
function entered(board, answer) {
  const lines = new Map(isBorder(board, answer, "lines").map((border, i) => [border, answer.lines[i][2] || 1]));
  const cuts = new Set(isBorder(board, answer, "borders"));
  const borders = Array.from(board.border);
  for (const border of borders) if (border.line && !lines.has(border)) border.setLineVal(0);
  let shown = true;
  board.cell.each((cell) => {
    if (answer.shaded && cell.ques !== 7) {
      const shaded = answer.shaded[cell.id];
      if (cell.allowShade() && (cell.qans || !cell.isShade())) cell.setQans(shaded ? 1 : 0);
      shown &&= cell.isShade() === shaded;
    }
    if (answer.symbols && cell.ques !== 7) {
      if (cell.qnum === -1) cell.setQans(answer.symbols[cell.id]);
      shown &&= cell.qans === answer.symbols[cell.id];
    }
    if (answer.numbers && cell.ques !== 7 && cell.ques !== 51) {
      const number = answer.numbers[cell.id];
      const free = cell.qnum === -1 || board.pid === "factors";
      if (free) cell.setAnum(number);
      shown &&= (free ? cell.anum : Math.max(cell.qnum, -1)) === number && (!free || number <= cell.getmaxnum());
    }
  });
  for (const border of borders) {
    if (answer.borders) border.setQans(cuts.has(border) ? 1 : 0);
    if (lines.has(border)) border.setLineVal(lines.get(border));
    if (answer.lines) shown &&= border.line === (lines.get(border) || 0);
  }
  return shown;
}

require("readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const { address, answers } = JSON.parse(line);
    const puzzle = new pzpr.Puzzle({ type: "player" }).open(address);
    puzzle.opemgr.disableRecord();
    const accepted = answers.map((answer) => {
      if (!entered(puzzle.board, answer)) return false;
      puzzle.checker.resetCache();
      return puzzle.check(false).complete;
    });
    console.log(JSON.stringify(accepted));
  });
