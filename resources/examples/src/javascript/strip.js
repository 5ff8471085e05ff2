// strip.js FOLDER < LOG: keeps what a V8 log says about the scripts in FOLDER, and calls that folder /shop.
// The runtime's own sources, caches and shapes go, and so do the paths of the recording machine.
'use strict';
const folder = process.argv[2];
const records = require('fs').readFileSync(0, 'latin1').split('\n').filter(Boolean).map((line) => line.split(','));

const code = records.filter((r) => r[0] === 'code-creation' && r[6].includes(folder));
const isOwn = (pc) => code.some((r) => Number(pc) >= Number(r[4]) && Number(pc) < Number(r[4]) + Number(r[5]));
const isCache = (r) => r[0].endsWith('IC');

const maps = new Set(records.filter((r) => isCache(r) && isOwn(r[1])).map((r) => Number(r[7])));
for (const r of [...records].reverse()) {
  if (r[0] === 'map' && maps.has(Number(r[4])) && (r[1] === 'Transition' || isOwn(r[5]))) maps.add(Number(r[3]));
}
maps.delete(0);

function isKept(r) {
  if (isCache(r)) return isOwn(r[1]);
  if (r[0] === 'script-source') return r[2].startsWith(folder);
  if (r[0] === 'code-source-info') return isOwn(r[1]);
  if (r[0] === 'map-create' || r[0] === 'map-details') return maps.has(Number(r[2]));
  if (r[0] === 'map') return maps.has(Number(r[4]));
  return r[0] !== 'new' && r[0] !== 'delete';
}

for (const r of records.filter(isKept)) {
  if (r[0] === 'shared-library') r[1] = r[1].split('/').pop();
  process.stdout.write(r.join(',').replaceAll(folder, '/shop') + '\n', 'latin1');
}
