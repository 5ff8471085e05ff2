'use strict';
function make(n) {
  const item = { id: n }; // origin
  if (n % 2 === 0) item.even = true; // origin
  if (n % 3 === 0) item.third = true; // origin
  if (n % 5 === 0) item.fifth = true; // origin
  item.size = n; // origin
  return item;
}

function sum(items) {
  let total = 0;
  for (let i = 0; i < items.length; i++) {
    total += items[i].size; // cost
  }
  return total;
}

const items = [];
for (let n = 0; n < 600; n++) items.push(make(n));

let checksum = 0;
for (let round = 0; round < 100000; round++) checksum += sum(items);
console.log(checksum);
