import type { JSX } from 'preact';
import { useId } from 'preact/hooks';

import { PieceIcon } from '../board';
import { text as boardText } from '../board/messages';
import type { Piece } from '../engine';
import { Icon } from '../ui';
import { text } from './messages';

/** Null is the eraser. */
export type Brush = Pick<Piece, 'side' | 'role'> | null;

interface Props {
  roles: Piece['role'][];
  brush: Brush;
  onChange: (brush: Brush) => void;
}

export function isSameKind(a: Brush | undefined, b: Brush | undefined): boolean {
  return a?.side === b?.side && a?.role === b?.role;
}

export function Palette({ roles, brush, onChange }: Props): JSX.Element {
  const t = text();
  const name = useId();
  const pieces = (['white', 'black'] as const).flatMap((side) =>
    roles.map((role) => ({ side, role })),
  );
  return (
    <fieldset class="choice palette">
      <legend class="visually-hidden">{t.piece}</legend>
      <div class="choice-options">
        {[...pieces, null].map((it) => {
          const label = it ? boardText().pieces[it.side][it.role] : t.erase;
          return (
            <label key={label} title={label}>
              <input
                type="radio"
                name={name}
                aria-label={label}
                checked={isSameKind(it, brush)}
                onChange={() => onChange(it)}
              />
              <span>{it ? <PieceIcon {...it} /> : <Icon name="trash" />}</span>
            </label>
          );
        })}
      </div>
    </fieldset>
  );
}
