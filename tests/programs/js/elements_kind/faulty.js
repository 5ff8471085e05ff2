'use strict';
const makers = [
  (n) => [n, 2, 3],
  (n) => [n + 0.5, 2, 3],
  (n) => Int32Array.of(n, 2, 3),
  (n) => Float64Array.of(n, 2, 3),
  (n) => Uint16Array.of(n, 2, 3),
  (n) => Float32Array.of(n, 2, 3),
];

function sum(items) {
  let total = 0;
  for (let i = 0; i < items.length; i++) {
    total += items[i][1]; // cost // origin
  }
  return total;
}

const items = [];
for (let n = 0; n < 600; n++) items.push(makers[n % makers.length](n));

let checksum = 0;
for (let round = 0; round < 50000; round++) checksum += sum(items);
console.log(checksum);
