import { defineConfig } from 'vite';

import { installable } from './scripts/installable.ts';

export default defineConfig({
  // Relative addresses let the page stand in any folder of any host.
  base: './',
  plugins: [installable()],
  worker: { format: 'es' },
  build: { assetsInlineLimit: 0, modulePreload: false },
});
