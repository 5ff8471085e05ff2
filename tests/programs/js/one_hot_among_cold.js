'use strict';
// The cold faults have more shapes and more cache misses than the hot one.
function readCold(item) { return item.cold; }
function readKeyed(item, key) { return item[key]; }
for (let n = 0; n < 900; n++) {
  readCold({ ['name' + n]: 1, cold: n });
  readKeyed({ a: 1, b: 2, c: 3 }, 'abc'[n % 3]);
}

const makers = [
  (n) => ({ size: n, id: 1, age: 2 }),
  (n) => ({ size: n, age: 2, id: 1 }),
  (n) => ({ id: 1, size: n, age: 2 }),
  (n) => ({ id: 1, age: 2, size: n }),
  (n) => ({ age: 2, size: n, id: 1 }),
];
const items = [];
for (let n = 0; n < 600; n++) items.push(makers[n % makers.length](n));

function sum() {
  let total = 0;
  for (let i = 0; i < items.length; i++) total += items[i].size; // cost
  return total;
}

let checksum = 0;
for (let round = 0; round < 100000; round++) checksum += sum();
console.log(checksum);
