// Compiles the Rust side into pkg/: the module, its JavaScript and its types.
// Usage: node scripts/wasm.mjs [--quick]. A quick build is larger and searches more slowly.

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';
import { fileURLToPath, URL } from 'node:url';

const TARGET = 'wasm32-unknown-unknown';
/** The search recurses deeply, and a module's stack cannot grow. */
const STACK_BYTES = 4 << 20;

/** The search is compiled in these. All else is compiled for size, as the page is a download. */
const FAST_CRATES = ['board-web', 'board-search', 'board-core', 'board-endgame'];
/** For functions that do not ask to be inlined. The default adds 110 KB gzipped. */
const INLINE_THRESHOLD = 40;

const web = fileURLToPath(new URL('..', import.meta.url));

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  process.stderr.write(`${message}\n`);
  process.exit(1);
}

/**
 * Runs a tool of the Rust toolchain, and returns what it prints.
 * @param {string} tool
 * @param {string[]} args
 */
function run(tool, args) {
  const result = spawnSync(tool, args, {
    cwd: web,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  if (result.error) {
    fail(
      `${tool} is missing. The page's rules and engine are Rust: install it from https://rustup.rs`,
    );
  }
  if (result.status !== 0) {
    fail(`${tool} ${args[0] ?? ''} failed: see its message above.`);
  }
  return result.stdout.trim();
}

const options = process.argv.slice(2);
if (options.some((option) => option !== '--quick')) {
  fail('usage: node scripts/wasm.mjs [--quick]');
}
const isQuick = options.length > 0;

if (!existsSync(run('rustc', ['--print', 'target-libdir', '--target', TARGET]))) {
  fail(`Rust's WebAssembly target is missing. Install it with: rustup target add ${TARGET}`);
}

// A folder of its own, so that these settings never make cargo rebuild the rest of the workspace.
const built = join(process.env.CARGO_TARGET_DIR ?? join(web, '../../target'), 'wasm');
const common = ['--target-dir', built, '--config', 'profile.dev.debug=false'];
const flags = ['-Ctarget-feature=+simd128', `-Clink-arg=-zstack-size=${String(STACK_BYTES)}`];
// These would take the place of the flags above, and are meant for this machine's own CPU.
delete process.env.RUSTFLAGS;
delete process.env.CARGO_ENCODED_RUSTFLAGS;

// It runs once, so optimising it would take longer than it saves.
const bindgen = [
  '--package',
  'board-web-bindgen',
  ...common,
  '--config',
  'profile.dev.opt-level=0',
];
// The module's last step uses one core, so this builds beside it. Any failure shows again below.
const building = spawn('cargo', ['build', ...bindgen], { cwd: web, stdio: 'ignore' });
const isBuilt = once(building, 'close').catch(() => undefined);
process.on('exit', () => building.kill());

const profile = isQuick ? 'dev' : 'web';
const settings = [
  `target.${TARGET}.rustflags=${JSON.stringify(flags)}`,
  'profile.web.opt-level="s"',
  'profile.web.strip="debuginfo"',
  ...FAST_CRATES.map((name) => `profile.web.package.${name}.opt-level=3`),
];
run('cargo', [
  ...['rustc', '--package', 'board-web', '--target', TARGET, '--profile', profile, ...common],
  ...settings.flatMap((setting) => ['--config', setting]),
  ...['--', `-Cllvm-args=-inline-threshold=${String(INLINE_THRESHOLD)}`],
  // Strength reduction in loops keeps constant offsets out of the loads.
  '-Cllvm-args=-disable-lsr',
]);
await isBuilt;
const module = join(built, TARGET, isQuick ? 'debug' : 'web', 'board_web.wasm');
run('cargo', ['run', '--quiet', ...bindgen, '--', module, join(web, 'pkg')]);
