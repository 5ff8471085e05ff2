'use strict';
function mix(total) {
  for (let i = 0; i < 1000000; i++) total = (total + i * 3) & 0xffff;
  return total;
}

let checksum = 0;
for (let round = 0; round < 60; round++) checksum += mix(round);
console.log(checksum);
