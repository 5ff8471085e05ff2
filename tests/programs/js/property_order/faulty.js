'use strict';
const makers = [
  (n) => ({ size: n, id: 1, age: 2 }), // origin
  (n) => ({ size: n, age: 2, id: 1 }), // origin
  (n) => ({ id: 1, size: n, age: 2 }), // origin
  (n) => ({ id: 1, age: 2, size: n }), // origin
  (n) => ({ age: 2, size: n, id: 1 }), // origin
  (n) => ({ age: 2, id: 1, size: n }), // origin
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
