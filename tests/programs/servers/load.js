// Asks the server whose port is in the first file for its total, until the second file is there. Then it ends the server,
// and prints how many answers were right. Any other answer fails it.
const assert = require('assert');
const fs = require('fs');
const http = require('http');

const [portFile, endFile] = process.argv.slice(2);
const agent = new http.Agent({keepAlive: true});
const get = (port, path) => new Promise((resolve, reject) => http.get({host: '127.0.0.1', port, path, agent}, response => {
  let body = '';
  response.on('data', part => body += part).on('end', () => resolve(body));
}).on('error', reject));

(async () => {
  const deadline = Date.now() + 100_000;
  while (Date.now() < deadline && !(fs.existsSync(portFile) && fs.statSync(portFile).size > 0))
    await new Promise(resolve => setTimeout(resolve, 20));
  const port = Number(fs.readFileSync(portFile, 'utf8'));
  let served = 0;
  for (; Date.now() < deadline && !fs.existsSync(endFile); served++) assert.strictEqual(await get(port, '/'), '124750');
  await get(port, '/end');
  agent.destroy();
  console.log(`served ${served}`);
})();
