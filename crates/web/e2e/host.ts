// A plain static host, with the built page in a sub-folder.

import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';

const DIST = new URL('../dist/', import.meta.url);
const FOLDER = '/club/games/';

// Like many hosts, this one knows no type for .wasm.
const TYPES: Partial<Record<string, string>> = {
  '.css': 'text/css',
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
};

export interface Host {
  url: string;
  /** Changes text files as they are served, as a new release would. */
  edits: Map<string, (text: string) => string>;
  close(): void;
}

export async function startHost(): Promise<Host> {
  const edits: Host['edits'] = new Map();
  const read = async (path: string) => {
    if (!path.startsWith(FOLDER)) throw new Error('outside the folder');
    const name = path.slice(FOLDER.length) || 'index.html';
    const content = await readFile(new URL(`./${name}`, DIST));
    const type = TYPES[extname(name)] ?? 'application/octet-stream';
    return { type, body: edits.get(name)?.(content.toString()) ?? content };
  };
  const server = createServer((request, response) => {
    read(new URL(request.url ?? '', 'http://localhost').pathname).then(
      ({ type, body }) => response.writeHead(200, { 'Content-Type': type }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`,
    edits,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
