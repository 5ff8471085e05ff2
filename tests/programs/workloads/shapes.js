// Makes a new shape in each turn of its loop.
function make(id) {
  class Row {
    constructor() {
      this.id = id;
      this.half = id >> 1;
    }
  }
  return new Row();
}

let sum = 0;
for (let id = 0; id < 400_000; id++) sum += make(id).half;
console.log(sum);
