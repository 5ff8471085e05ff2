'use strict';
class Meter {
  read(n) { return n & 7; }
}
const meter = new Meter();

function sum(count) { // cost
  let total = 0;
  for (let i = 0; i < count; i++) total = (total + meter.read(i)) | 0;
  return total;
}

let checksum = 0;
for (let phase = 0; phase < 40; phase++) {
  Meter.prototype['note' + phase] = phase; // origin
  for (let round = 0; round < 3000; round++) checksum += sum(2000);
}
console.log(checksum);
