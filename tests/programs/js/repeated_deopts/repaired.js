'use strict';
class Meter {
  read(n) { return n & 7; }
}
const meter = new Meter();
const notes = new Map();

function sum(count) {
  let total = 0;
  for (let i = 0; i < count; i++) total = (total + meter.read(i)) | 0;
  return total;
}

let checksum = 0;
for (let phase = 0; phase < 40; phase++) {
  notes.set('note' + phase, phase);
  for (let round = 0; round < 3000; round++) checksum += sum(2000);
}
console.log(checksum);
