'use strict';
const makers = [
  (n) => ({ id: n, size: n }), // origin
  (n) => Object.assign({}, { id: n, size: n }), // origin
  (n) => Object.freeze({ id: n, size: n }), // origin
  (n) => Object.seal({ id: n, size: n }), // origin
  (n) => Object.preventExtensions({ id: n, size: n }), // origin
  (n) => Object.freeze(Object.assign({}, { id: n, size: n })), // origin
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
