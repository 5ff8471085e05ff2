import {expect, test} from 'vitest';
import {total} from './cart.js';

test('adds the prices', () => expect(total(10_000)).toBe(4_995_000_000));
