'use strict';
// As Express does to each request.
class Message { constructor(id) { this.id = id; } }
const request = Object.create(Message.prototype);

function prepare(id) {
  const message = Object.setPrototypeOf(new Message(id), request);
  message.next = id + 1; // origin
  message.base = 2;
  return message;
}

function route(message) {
  return message.id + message.next + message.base;
}

let checksum = 0;
for (let id = 0; id < 300000; id++) checksum += route(prepare(id));
console.log(checksum);
