'use strict';
class Item { constructor(n, pages) { this.draft = true; this.pages = pages; this.size = n; } }

function publish(item) {
  item.draft = false;
  return item;
}
const makers = [(n) => new Item(n, 1), (n) => publish(new Item(n, 0))];

function sum(items) {
  let total = 0;
  for (let i = 0; i < items.length; i++) {
    total += items[i].size;
  }
  return total;
}

const items = [];
for (let n = 0; n < 600; n++) items.push(makers[n % makers.length](n));

let checksum = 0;
for (let round = 0; round < 50000; round++) checksum += sum(items);
console.log(checksum);
