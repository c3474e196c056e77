import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';

import { IconButton } from './Button';
import { messageOf } from './Notices';

interface Props {
  label: string;
  /** What its button does. */
  action: string;
  /** Throws to refuse the text, which then stays to be corrected. */
  onEnter: (typed: string) => void;
}

/** A line that is typed or pasted, and then acted on. */
export function EntryField({ label, action, onEnter }: Props): JSX.Element {
  const id = useId();
  const [typed, setTyped] = useState('');
  const [refusal, setRefusal] = useState('');
  const submit = (event: Event): void => {
    event.preventDefault();
    if (typed.trim() === '') return;
    try {
      onEnter(typed.trim());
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
          aria-label={label}
          aria-describedby={id}
          aria-invalid={refusal !== ''}
          placeholder={label}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <IconButton icon="check" label={action} submit />
      </div>
      <small id={id} class="refusal" role="alert">
        {refusal}
      </small>
    </form>
  );
}
