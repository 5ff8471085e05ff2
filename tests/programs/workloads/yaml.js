// Writes a large document as YAML and reads it back, 25 times.
const yaml = require('js-yaml');

const data = Array.from({length: 2000}, (_, id) => ({id, name: `item ${id}`, tags: ['a', 'b: c'], price: id / 7}));
let count = 0;
for (let round = 0; round < 25; round++) count += yaml.load(yaml.dump(data)).length;
console.log(count);
