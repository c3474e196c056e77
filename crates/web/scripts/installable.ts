// What makes the built page an app: its manifest, icons, service worker and content policy.

import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { type Plugin, transformWithOxc } from 'vite';

import { iconPng, iconSvg } from './icon.ts';

const SERVICE_WORKER = 'app/offline/service-worker.ts';
/** It stays out of the bundle, which an old browser may not even parse. */
const BROWSER_CHECK = 'browser-check.js';

/** The browser itself keeps the page from calling another host, or running text as a script. */
const CONTENT_POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "img-src 'self' blob: data:",
  "base-uri 'none'",
].join('; ');

const ICON_SIZES = [192, 512];

const MANIFEST = {
  name: 'Checkers and Ugolki',
  short_name: 'Checkers',
  name_localized: { ru: 'Шашки и уголки' },
  short_name_localized: { ru: 'Шашки' },
  start_url: './',
  display: 'standalone',
  background_color: '#1f5c4a',
  theme_color: '#1f5c4a',
  icons: ICON_SIZES.flatMap((size) =>
    ['any', 'maskable'].map((purpose) => ({
      src: `icon-${size}.png`,
      sizes: `${size}x${size}`,
      type: 'image/png',
      purpose,
    })),
  ),
};

export function installable(): Plugin {
  return {
    name: 'installable',
    apply: 'build',
    enforce: 'post',

    transformIndexHtml: () => [
      { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: CONTENT_POLICY } },
      { tag: 'script', attrs: { src: BROWSER_CHECK }, injectTo: 'head' },
      { tag: 'link', attrs: { rel: 'manifest', href: 'manifest.json' }, injectTo: 'head' },
      { tag: 'link', attrs: { rel: 'icon', href: 'icon.svg' }, injectTo: 'head' },
      { tag: 'link', attrs: { rel: 'apple-touch-icon', href: 'icon-192.png' }, injectTo: 'head' },
    ],

    async generateBundle(_options, bundle) {
      const added = new Map<string, string | Uint8Array>([
        ['manifest.json', JSON.stringify(MANIFEST)],
        [BROWSER_CHECK, await readFile(`app/${BROWSER_CHECK}`)],
        ['icon.svg', iconSvg()],
        ...ICON_SIZES.map((size) => [`icon-${size}.png`, iconPng(size)] as const),
      ]);
      const files = new Map(added);
      for (const [name, file] of Object.entries(bundle)) {
        files.set(name, file.type === 'chunk' ? file.code : file.source);
      }
      added.set('service-worker.js', await serviceWorker(files));
      for (const [fileName, source] of added) this.emitFile({ type: 'asset', fileName, source });
    },
  };
}

async function serviceWorker(files: Map<string, string | Uint8Array>): Promise<string> {
  const hash = createHash('sha256');
  for (const content of files.values()) hash.update(content);
  const build = { version: hash.digest('hex').slice(0, 16), files: [...files.keys()] };
  const { code } = await transformWithOxc(await readFile(SERVICE_WORKER, 'utf8'), SERVICE_WORKER);
  return `const BUILD = ${JSON.stringify(build)};\n${code}`;
}
