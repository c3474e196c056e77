import type { JSX } from 'preact';

import { EntryField } from '../ui';
import { text } from './messages';

/** A field for typed moves. `onMove` throws to refuse one. */
export function MoveInput({ onMove }: { onMove: (typed: string) => void }): JSX.Element {
  return <EntryField label={text().typeMove} action={text().playMove} onEnter={onMove} />;
}
