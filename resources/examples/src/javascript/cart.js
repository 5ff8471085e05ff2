// A shop's checkout, with faults that slow JavaScript down.
'use strict';
const { loadItems, openSession } = require('./load.js');

function total(items, customer) {
  let sum = 0;
  for (let i = 0; i < items.length; i++) {
    const item = items[i];
    sum += item.price * item.quantity;
  }
  return sum * (1 - customer.discount);
}

function shipping(parcels) {
  let cost = 0;
  for (let i = 0; i < parcels.length; i++) {
    const parcel = parcels[i];
    cost += parcel.weight > 2 ? 8.5 : 4.5;
  }
  return cost;
}

function countVisits(sessions) {
  let visits = 0;
  for (let i = 0; i < sessions.length; i++) {
    visits += sessions[i].visits;
  }
  return visits;
}

function invoiceNumber(order) {
  return order * 50000 + 7;
}

const items = loadItems(500);
const parcels = items.map((item, i) => ({ weight: i % 5 }));
const sessions = items.map((item, i) => openSession(i));
const guest = { discount: 0.01 };
const member = { name: 'member', discount: 0.05 };

let revenue = 0;
let lastInvoice = 0;
for (let order = 0; order < 60000; order++) {
  revenue += total(items, order % 2 ? guest : member);
  revenue += shipping(parcels) + countVisits(sessions);
  lastInvoice = invoiceNumber(order);
}
console.log(revenue, lastInvoice);
