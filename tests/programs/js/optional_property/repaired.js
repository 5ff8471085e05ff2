'use strict';
function make(n) {
  return { id: n, even: n % 2 === 0, third: n % 3 === 0, fifth: n % 5 === 0, size: n };
}

function sum(items) {
  let total = 0;
  for (let i = 0; i < items.length; i++) {
    total += items[i].size;
  }
  return total;
}

const items = [];
for (let n = 0; n < 600; n++) items.push(make(n));

let checksum = 0;
for (let round = 0; round < 100000; round++) checksum += sum(items);
console.log(checksum);
