// `npm start`: installs what is missing of the npm packages, builds the page and serves it.
// Its arguments go to the server, such as `--port 8000`. It needs nothing but Node itself.

import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import process from 'node:process';
import { URL, fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/**
 * Runs a script under Node, and ends this one if it fails.
 * @param {string[]} args
 */
function node(...args) {
  const { status } = spawnSync(process.execPath, args, { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  process.stderr.write(`${message}\n`);
  process.exit(1);
}

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (!(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19))) {
  fail(
    `Node ${process.versions.node} is too old: install 20.19, or 22.12 or later, from https://nodejs.org`,
  );
}

// This names a missing Rust toolchain or target, before anything is downloaded.
node('scripts/wasm.mjs');

const installed = 'node_modules/.package-lock.json';
if (!existsSync(installed) || statSync(installed).mtimeMs < statSync('package-lock.json').mtimeMs) {
  node(
    process.env.npm_execpath ?? fail('Run this with `npm start`, so that it can find npm.'),
    'ci',
  );
}

const vite = 'node_modules/vite/bin/vite.js';
node(vite, 'build');
node(vite, 'preview', ...process.argv.slice(2));
