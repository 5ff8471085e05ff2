'use strict';
function Sample(level) {
  this.id = 1;
  this.level = NaN;
  this.level = level;
}

function sum(items) {
  let total = 0;
  for (let i = 0; i < items.length; i++) {
    total += items[i].level;
  }
  return total;
}

const items = [];
for (let n = 0; n < 1500000; n++) items.push(new Sample(n % 100));
let checksum = sum(items);
items.push(new Sample(0.5));
checksum += sum(items);
console.log(checksum);
