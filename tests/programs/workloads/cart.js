// What the two tests test.
exports.total = function total(rounds) {
  const items = Array.from({length: 1000}, (_, id) => ({[`kind${id % 8}`]: true, price: id}));
  let sum = 0;
  for (let round = 0; round < rounds; round++) for (const item of items) sum += item.price;
  return sum;
};
