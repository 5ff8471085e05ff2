// Transpiles 60 KB of source nine times.
const fs = require('fs');
const ts = require('typescript');

const source = fs.readFileSync('node_modules/markdown-it/dist/index.cjs.js', 'utf8').slice(0, 6e4);
let length = 0;
for (let round = 0; round < 9; round++)
  length += ts.transpileModule(source, {compilerOptions: {target: 'es5', module: 'commonjs'}}).outputText.length;
console.log(length);
