'use strict';
function make(n) {
  const item = { size: n, days: [] };
  for (let day = 0; day < 200; day++) item.days.push(day);
  return item;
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
