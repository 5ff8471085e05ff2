// Serves 5,000 requests of its own on loopback.
const http = require('http');
const app = require('express')();

app.get('/items/:id', (request, response) => response.json({id: request.params.id, page: request.query.page}));
const server = app.listen(0, '127.0.0.1', async () => {
  const agent = new http.Agent({keepAlive: true});
  const get = id => new Promise(done => http.get(
    {host: '127.0.0.1', port: server.address().port, path: `/items/${id}?page=2`, agent},
    response => response.resume().on('end', done)));
  for (let id = 0; id < 5000; id += 10) await Promise.all(Array.from({length: 10}, (_, more) => get(id + more)));
  agent.destroy();
  server.close();
});
