'use strict';
// An empty array changes its kind at the first push, and for...in makes a keyed read megamorphic. Neither costs time.
function collect(count) {
  const out = [];
  for (let i = 0; i < count; i++) out.push({ i });
  return out.length;
}

function add(record) {
  let total = 0;
  for (const key in record) total += record[key];
  return total;
}

const record = { a: 1, b: 2, c: 3, d: 4, e: 5, f: 6 };
let checksum = 0;
for (let round = 0; round < 100000; round++) {
  checksum += collect(100);
  for (let i = 0; i < 50; i++) checksum += add(record);
}
console.log(checksum);
