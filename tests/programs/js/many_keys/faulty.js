'use strict';
const channels = ['red', 'green', 'blue', 'alpha'];

function sum(items) {
  let total = 0;
  for (let i = 0; i < items.length; i++) {
    for (let c = 0; c < channels.length; c++) {
      total += items[i][channels[c]]; // cost // origin
    }
  }
  return total;
}

const items = [];
for (let n = 0; n < 600; n++) items.push({ red: n, green: 1, blue: 2, alpha: 3 });

let checksum = 0;
for (let round = 0; round < 25000; round++) checksum += sum(items);
console.log(checksum);
