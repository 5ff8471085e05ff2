'use strict';
const makers = [
  (n) => ({ radius: 1, size: n }), // origin
  (n) => ({ size: n, edge: 1 }), // origin
  (n) => ({ base: 1, size: n }), // origin
  (n) => ({ size: n, arc: 1 }), // origin
  (n) => ({ span: 1, size: n }), // origin
  (n) => ({ size: n, chord: 1 }), // origin
];

function sum(items) {
  let total = 0;
  for (let i = 0; i < items.length; i++) {
    total += items[i].size; // cost
  }
  return total;
}

const items = [];
for (let n = 0; n < 600; n++) items.push(makers[n % makers.length](n));

let checksum = 0;
for (let round = 0; round < 100000; round++) checksum += sum(items);
console.log(checksum);
