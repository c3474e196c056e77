import type { JSX } from 'preact';

/** Strokes in a square of side 24. */
const PATHS = {
  book: 'M12 7c-2-2-5-2.5-9-2v13c4-.5 7 0 9 2 2-2 5-2.5 9-2V5c-4-.5-7 0-9 2v13',
  chart: 'M4 4v16h16M8 15l4-6 3 3 5-6',
  check: 'M5 13l5 5 9-11',
  clock: 'M12 3a9 9 0 1 0 .01 0zM12 7v5l3 3',
  close: 'M6 6l12 12M18 6L6 18',
  computer:
    'M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3zM12 8V4M9 13v2M15 13v2',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  download: 'M12 4v11M7 11l5 5 5-5M5 20h14',
  draw: 'M5 9h14M5 15h14',
  edit: 'M4 20l1-5L16 4l4 4L9 19zM13 7l4 4',
  first: 'M6 6v12M17 6l-6 6 6 6',
  flag: 'M6 21V4h13l-3 4.5 3 4.5H6',
  flip: 'M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4',
  folder: 'M3 19V5h6l2 3h10v11z',
  hint: 'M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4',
  last: 'M18 6v12M7 6l6 6-6 6',
  menu: 'M4 6h16M4 12h16M4 18h16',
  more: 'M5 11a1 1 0 1 0 .01 0zM12 11a1 1 0 1 0 .01 0zM19 11a1 1 0 1 0 .01 0z',
  next: 'M9 6l6 6-6 6',
  pause: 'M9 6v12M15 6v12',
  person: 'M12 4a4 4 0 1 0 .01 0zM4 21c1-7 15-7 16 0',
  play: 'M7 5l12 7-12 7z',
  plus: 'M12 5v14M5 12h14',
  previous: 'M15 6l-6 6 6 6',
  puzzle: 'M4 8h4.5a2.7 2.7 0 1 1 3 0H16v4.5a2.7 2.7 0 1 1 0 3V20H4z',
  redo: 'M15 4l5 5-5 5M20 9H9a5 5 0 0 0 0 10h4',
  search: 'M10 4a6.5 6.5 0 1 0 .01 0zM15 15l6 6',
  settings:
    'M4 7h3M12 7h8M4 17h8M17 17h3M9.5 4.5a2.5 2.5 0 1 0 .01 0zM14.5 14.5a2.5 2.5 0 1 0 .01 0z',
  share: 'M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2',
  trash: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  undo: 'M9 4L4 9l5 5M4 9h11a5 5 0 0 1 0 10h-4',
  upload: 'M12 16V5M7 9l5-5 5 5M5 20h14',
  warning: 'M12 3l10 18H2zM12 10v4M12 17.5v.1',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
