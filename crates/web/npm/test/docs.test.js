import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import process from 'node:process';
import { test } from 'node:test';

// .ci/check-web puts the manual's page beside the installed package.
for (const page of ['javascript.md', 'node_modules/board-web/README.md']) {
  await test(`the examples in ${page} run`, () => {
    const examples = [...readFileSync(page, 'utf8').matchAll(/```js\n(.*?)```/gs)];
    assert.notEqual(examples.length, 0);
    for (const [, input] of examples) {
      const printed = execFileSync(process.execPath, ['--input-type=module'], { input });
      assert.notEqual(printed.length, 0);
    }
  });
}

await test('the loader is no part of the package', async () => {
  assert.ok(!('initSync' in (await import('board-web'))));
});
