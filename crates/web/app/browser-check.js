// Runs before the page, and keeps to what any browser can parse. build.target in vite.config.ts
// names the oldest ones that pass.

try {
  // A module that declares one function type, whose result is a 128-bit vector.
  if (
    !WebAssembly.validate(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123])) ||
    !CSS.supports('selector(:has(a))') ||
    !('toSorted' in Array.prototype)
  ) {
    throw new Error('This browser is too old.');
  }
} catch (error) {
  document.documentElement.setAttribute('data-too-old', '');
  console.error(error);
}
