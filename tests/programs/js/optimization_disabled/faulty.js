'use strict';
function mix(total) { // cost // origin
  for (let i = 0; i < 1000000; i++) total = (total + i * 3) & 0xffff;
  return total;
}

// Left over from a debugging session.
require('v8').setFlagsFromString('--allow-natives-syntax');
new Function('f', '%NeverOptimizeFunction(f)')(mix);

let checksum = 0;
for (let round = 0; round < 60; round++) checksum += mix(round);
console.log(checksum);
