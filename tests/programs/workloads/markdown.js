// Renders 100 KB of Markdown 75 times.
const fs = require('fs');
const markdown = require('markdown-it')({linkify: true, typographer: true});

const page = ['markdown-it', 'express', 'js-yaml']
  .flatMap(name => fs.readdirSync(`node_modules/${name}`).filter(file => /^readme/i.test(file))
    .map(file => fs.readFileSync(`node_modules/${name}/${file}`, 'utf8'))).join('\n');
const text = page.repeat(Math.ceil(1e5 / page.length)).slice(0, 1e5);
let length = 0;
for (let round = 0; round < 75; round++) length += markdown.render(text).length;
console.log(length);
