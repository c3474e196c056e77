// The page's icon, drawn at build time: a white man on a green ground.

import { crc32, deflateSync } from 'node:zlib';

const GROUND = [31, 92, 74];
/** Of an edge. They are few, so that every colour fits in a palette. */
const SHADES = 4;

/** From the bottom up, in a square of side 100. All lie in the part that a launcher never crops. */
const DISCS = [
  { y: 55, radius: 32, colour: [21, 63, 51] },
  { y: 53, radius: 31, colour: [196, 171, 126] },
  { y: 48, radius: 31, colour: [251, 243, 223] },
  { y: 48, radius: 23, colour: [216, 196, 154] },
  { y: 48, radius: 20.5, colour: [251, 243, 223] },
  { y: 48, radius: 13, colour: [216, 196, 154] },
  { y: 48, radius: 10.5, colour: [251, 243, 223] },
];

export function iconSvg(): string {
  const discs = DISCS.map(
    (it) => `<circle cx="50" cy="${it.y}" r="${it.radius}" fill="rgb(${it.colour.join()})"/>`,
  );
  const ground = `<rect x="8" y="8" width="84" height="84" rx="18" fill="rgb(${GROUND.join()})"/>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="8 8 84 84">${ground}${discs.join('')}</svg>`;
}

export function iconPng(size: number): Buffer {
  const palette = new Map<string, number>();
  const indexOf = (colour: number[]): number => {
    const index = palette.get(colour.join()) ?? palette.size;
    palette.set(colour.join(), index);
    return index;
  };
  const rows = Array.from({ length: size }, (_, y) => {
    const pixels = Array.from({ length: size }, (_, x) => pixel(x + 0.5, y + 0.5, size / 100));
    const noFilter = 0;
    return Buffer.from([noFilter, ...pixels.map(indexOf)]);
  });
  const colours = [...palette.keys()].flatMap((colour) => colour.split(',').map(Number));
  const eightBitIndexed = Buffer.from([8, 3, 0, 0, 0]);
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', Buffer.concat([word(size), word(size), eightBitIndexed])),
    chunk('PLTE', Buffer.from(colours)),
    chunk('IDAT', deflateSync(Buffer.concat(rows), { level: 9 })),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

function pixel(x: number, y: number, scale: number): number[] {
  let colour = GROUND;
  for (const disc of DISCS) {
    const inside = disc.radius * scale - Math.hypot(x - 50 * scale, y - disc.y * scale);
    if (inside >= 0.5) colour = disc.colour;
    else if (inside > -0.5)
      colour = blend(colour, disc.colour, Math.round((inside + 0.5) * SHADES) / SHADES);
  }
  return colour;
}

function blend(under: number[], over: number[], cover: number): number[] {
  return under.map((old, index) => Math.round(old + ((over[index] ?? old) - old) * cover));
}

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([word(data.length), body, word(crc32(body))]);
}

function word(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
