const { readFileSync } = require("node:fs");

/**
 * @param {string[]} tokens
 * @returns {string}
 */
function solve(tokens) {
  // Your solution goes here. For now it only counts the tokens of the input.
  return String(tokens.length);
}

console.log(solve(readFileSync(0, "utf8").trim().split(/\s+/)));
