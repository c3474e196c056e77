import type { JSX } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';

import { IconButton } from './Button';
import { text } from './messages';

interface Props {
  label: string;
  value: string;
  /** Hears that it was copied, by the button or from the field. */
  onCopied?: () => void;
}

export function Copyable({ label, value, onCopied }: Props): JSX.Element {
  const t = text();
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [result, setResult] = useState('');
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(value);
      setResult(t.copied);
      onCopied?.();
    } catch {
      input.current?.select();
      setResult(t.copyYourself);
    }
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="input-row">
        <input
          id={id}
          ref={input}
          readOnly
          value={value}
          onCopy={() => onCopied?.()}
          onFocus={(it) => it.currentTarget.select()}
        />
        <IconButton icon="copy" label={t.copy(label)} onClick={() => void copy()} />
      </div>
      <small role="status">{result}</small>
    </div>
  );
}
