'use strict';
const makers = [
  (n) => ({ id: n, size: n }),
  (n) => ({ id: n, size: n }),
];

function sum(items) {
  let total = 0;
  for (let i = 0; i < items.length; i++) {
    total += items[i].size;
  }
  return total;
}

const items = [];
for (let n = 0; n < 600; n++) items.push(makers[n % makers.length](n));

let checksum = 0;
for (let round = 0; round < 100000; round++) checksum += sum(items);
console.log(checksum);
