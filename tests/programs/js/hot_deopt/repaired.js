'use strict';
function add(values) {
  let total = 0;
  for (let i = 0; i < values.length; i++) {
    total = (total + values[i] * 3) % 1000;
  }
  return total;
}

const values = [];
for (let n = 0; n < 600; n++) values.push(n);
const parse = (text) => parseInt(text, 10);

let checksum = 0;
for (let round = 0; round < 40000; round++) {
  if (round === 5000) values[7] = parse('7');
  checksum += add(values);
}
console.log(checksum);
