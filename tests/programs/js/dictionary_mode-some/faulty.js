'use strict';
class Book { constructor(n) { this.draft = true; this.pages = 1; this.size = n; } }
class Disc { constructor(n) { this.draft = true; this.size = n; } }
class Card { constructor(n) { this.size = n; } }

function publish(item) {
  delete item.draft; // origin
  return item;
}
// Most of the shapes are fast ones.
const makers = [
  (n) => new Book(n),
  (n) => new Disc(n),
  (n) => new Card(n),
  (n) => publish(new Book(n)),
  (n) => publish(new Disc(n)),
];

function sum(items) {
  let total = 0;
  for (let i = 0; i < items.length; i++) {
    total += items[i].size; // cost
  }
  return total;
}

const items = [];
for (let n = 0; n < 600; n++) items.push(makers[n % makers.length](n));

let checksum = 0;
for (let round = 0; round < 50000; round++) checksum += sum(items);
console.log(checksum);
