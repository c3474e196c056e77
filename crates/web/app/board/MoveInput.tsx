import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';

import { IconButton, messageOf } from '../ui';
import { text } from './messages';

/** A field for typed moves. `onMove` throws to refuse one, which then stays to be corrected. */
export function MoveInput({ onMove }: { onMove: (typed: string) => void }): JSX.Element {
  const t = text();
  const id = useId();
  const [typed, setTyped] = useState('');
  const [refusal, setRefusal] = useState('');
  const submit = (event: Event): void => {
    event.preventDefault();
    if (typed.trim() === '') return;
    try {
      onMove(typed.trim());
      setTyped('');
      setRefusal('');
    } catch (error) {
      setRefusal(messageOf(error));
    }
  };
  return (
    <form class="field" onSubmit={submit}>
      <div class="input-row">
        <input
          value={typed}
          aria-label={t.typeMove}
          aria-describedby={id}
          aria-invalid={refusal !== ''}
          placeholder={t.typeMove}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <IconButton icon="check" label={t.playMove} submit />
      </div>
      <small id={id} class="refusal" role="alert">
        {refusal}
      </small>
    </form>
  );
}
