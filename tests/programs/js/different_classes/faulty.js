'use strict';
class Circle { constructor(n) { this.size = n; } } // origin
class Square { constructor(n) { this.size = n; } } // origin
class Line { constructor(n) { this.li = 1; this.size = n; } } // origin
class Arc { constructor(n) { this.ar = 1; this.size = n; } } // origin
class Star { constructor(n) { this.st = 1; this.size = n; } } // origin
class Ring { constructor(n) { this.ri = 1; this.size = n; } } // origin
const classes = [Circle, Square, Line, Arc, Star, Ring];
const make = (n) => new classes[n % 6](n);

function sum(items) {
  let total = 0;
  for (let i = 0; i < items.length; i++) {
    total += items[i].size; // cost
  }
  return total;
}

const items = [];
for (let n = 0; n < 600; n++) items.push(make(n));

let checksum = 0;
for (let round = 0; round < 100000; round++) checksum += sum(items);
console.log(checksum);
