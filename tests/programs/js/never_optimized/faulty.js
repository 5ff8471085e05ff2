'use strict';
// A generated function whose set-up is very long.
const steps = Array.from({ length: 9000 }, (_, n) => `if (seed === ${n}) total += ${n} * seed;`).join('\n');
const run = require('vm').runInThisContext(`(function run(seed) { // cost // origin
  let total = 0;
  ${steps}
  for (let i = 0; i < 1000000; i++) total = (total + i * 3) & 0xffff;
  return total;
})`, { filename: __filename, lineOffset: 3 });

let checksum = 0;
for (let round = 0; round < 60; round++) checksum += run(round);
console.log(checksum);
