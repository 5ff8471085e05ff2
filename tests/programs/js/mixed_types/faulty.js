'use strict';
const makers = [
  (n) => 'text' + n,
  (n) => [n],
  (n) => n,
  (n) => n % 2 === 0,
  (n) => Symbol.iterator,
  (n) => BigInt(n),
];

function sum(items) {
  let total = 0;
  for (let i = 0; i < items.length; i++) {
    total += items[i].constructor === String ? 1 : 0; // cost // origin
  }
  return total;
}

const items = [];
for (let n = 0; n < 600; n++) items.push(makers[n % makers.length](n));

let checksum = 0;
for (let round = 0; round < 50000; round++) checksum += sum(items);
console.log(checksum);
