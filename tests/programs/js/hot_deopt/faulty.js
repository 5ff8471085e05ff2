'use strict';
function add(count, factor) {
  let total = 0;
  for (let i = 0; i < count; i++) {
    total = (total + i * factor) | 0; // cost // origin
  }
  return total;
}

const settings = ['3', '5'].map((text) => text.trim());
let checksum = 0;
for (let round = 0; round < 120000; round++) checksum += add(600, round < 30000 ? 2 : settings[round % 2]);
console.log(checksum);
