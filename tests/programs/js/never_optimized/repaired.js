'use strict';
// The same generated steps, in a table of small functions.
const steps = Array.from({ length: 9000 }, (_, n) => `(seed) => ${n} * seed,`).join('\n');
const table = require('vm').runInThisContext(`[${steps}]`);

function run(seed) {
  let total = table[seed](seed);
  for (let i = 0; i < 1000000; i++) total = (total + i * 3) & 0xffff;
  return total;
}

let checksum = 0;
for (let round = 0; round < 60; round++) checksum += run(round);
console.log(checksum);
