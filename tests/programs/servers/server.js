// Serves on loopback until it is asked for /end. It writes its port to the file that is named.
const fs = require('fs');
const http = require('http');

const items = Array.from({length: 500}, (_, id) => ({[`kind${id % 8}`]: true, price: id}));

function total() {
  let sum = 0;
  for (const item of items) sum += item.price;
  return sum;
}

const server = http.createServer((request, response) => {
  if (request.url === '/end') return response.end('0', () => process.exit(0));
  let sum = 0;
  for (let round = 0; round < 400; round++) sum = total();
  response.end(String(sum));
}).listen(0, '127.0.0.1', () => fs.writeFileSync(process.argv[2], `${server.address().port}\n`));
