import { defineConfig } from 'vite';

import { installable } from './scripts/installable.ts';

export default defineConfig({
  // Relative addresses let the page stand in any folder of any host.
  base: './',
  plugins: [installable()],
  worker: { format: 'es' },
  build: {
    // index.html and docs/web.md name the same ones.
    target: ['chrome111', 'firefox121', 'safari16.4', 'ios16.4'],
    assetsInlineLimit: 0,
    modulePreload: false,
  },
});
