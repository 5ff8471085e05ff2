// Each supplier's feed is turned into items in its own way.
'use strict';

const fromWarehouse = (n) => ({ sku: n, price: n % 50, quantity: 1 });
const fromMarket = (n) => ({ price: n % 30, sku: n, quantity: 2 });
const fromOutlet = (n) => ({ quantity: 3, sku: n, price: n % 20 });
const fromImport = (n) => ({ sku: n, quantity: 1, price: n % 90 });
const fromReturns = (n) => ({ price: n % 10, quantity: 1, sku: n });
const suppliers = [fromWarehouse, fromMarket, fromOutlet, fromImport, fromReturns];

exports.loadItems = function loadItems(count) {
  const items = [];
  for (let n = 0; n < count; n++) items.push(suppliers[n % suppliers.length](n));
  return items;
};

class Session {
  constructor(user) {
    this.token = 'secret';
    this.user = user;
    this.visits = 1;
  }
}

exports.openSession = function openSession(user) {
  const session = new Session(user);
  delete session.token;
  return session;
};
