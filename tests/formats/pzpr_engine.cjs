// Loads each text from standard input into the puzz.link engine, and reports what it sees.
const pzpr = require("pzpr");

const seen = JSON.parse(require("node:fs").readFileSync(0, "utf8")).map((text) => {
  const puzzle = new pzpr.Puzzle().open(text);
  return { url: puzzle.getURL(), complete: puzzle.check(true).complete };
});
console.log(JSON.stringify(seen));
