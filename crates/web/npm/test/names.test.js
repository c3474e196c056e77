import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import * as api from 'board-web';

await test('every released name is there, and the loader is not', () => {
  const names = Object.entries(api).flatMap(([name, value]) => {
    const members = [value, Reflect.get(value, 'prototype')].flatMap((it) =>
      Object.getOwnPropertyNames(it ?? {}),
    );
    return [name, ...members.map((member) => `${name}.${member}`)];
  });
  const released = readFileSync(new URL('golden/names.txt', import.meta.url), 'utf8');
  assert.deepEqual(
    released.split(/\s+/).filter((name) => name && !names.includes(name)),
    [],
  );
  assert.ok(!names.includes('initSync'));
});
