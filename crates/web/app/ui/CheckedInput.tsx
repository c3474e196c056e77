import type { JSX } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';

import { messageOf } from './Notices';

interface Props {
  label: string;
  value: string;
  inputMode?: 'numeric';
  /** Puts a small field beside its label. */
  isShort?: boolean;
  /** Gets every edit, and throws to refuse it. */
  onChange: (value: string) => void;
  /** Hears whether the text that is shown is refused. */
  onVerdict?: (isRefused: boolean) => void;
  /** What `value` is written from. A new one replaces refused text, even if it reads as the old. */
  source?: unknown;
}

/** A text field that shows why its text is refused, and then keeps its form from being sent. */
export function CheckedInput(props: Props): JSX.Element {
  const { label, value, inputMode, isShort, onChange, onVerdict, source } = props;
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState({ typed: value, refusal: '' });
  const isTyping = useRef(false);

  useLayoutEffect(() => {
    // What is being typed is not tidied up under the player's fingers.
    if (!isTyping.current) setDraft({ typed: value, refusal: '' });
  }, [value, source]);
  useLayoutEffect(() => onVerdict?.(draft.refusal !== ''), [draft.refusal]);
  useLayoutEffect(() => {
    isTyping.current = false;
    input.current?.setCustomValidity(draft.refusal);
  });

  const onInput = (typed: string): void => {
    isTyping.current = true;
    try {
      onChange(typed.trim());
      setDraft({ typed, refusal: '' });
    } catch (error) {
      setDraft({ typed, refusal: messageOf(error) });
    }
  };
  return (
    <div class={isShort ? 'field short' : 'field'}>
      <label for={id}>{label}</label>
      <input
        id={id}
        ref={input}
        value={draft.typed}
        inputMode={inputMode}
        aria-invalid={draft.refusal !== ''}
        aria-describedby={`${id}-refusal`}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
      <small id={`${id}-refusal`} class="refusal" role="status">
        {draft.refusal}
      </small>
    </div>
  );
}
