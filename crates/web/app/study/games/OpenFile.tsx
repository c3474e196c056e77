import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

import { isAbort } from '../../engine';
import { Button, Icon, messageOf } from '../../ui';
import { text as shared } from '../messages';
import { openArchive } from './archive';
import { text } from './messages';

/** How the module and the browser each say that they have run out. */
const OUT_OF_MEMORY = ['RuntimeError', 'RangeError'];

/** A file that is chosen or dropped, or text that is pasted. */
export function OpenFile(): JSX.Element {
  const t = text();
  const [reading, setReading] = useState<{ name: string; done: number } | null>(null);
  const [problem, setProblem] = useState('');
  const pasted = useRef<HTMLTextAreaElement>(null);
  const running = useRef<AbortController | null>(null);
  const cancel = (): void => {
    running.current?.abort();
    setReading(null);
  };
  useEffect(() => () => running.current?.abort(), []);

  const read = async (name: string, file: Blob): Promise<void> => {
    running.current?.abort();
    running.current = new AbortController();
    setProblem('');
    setReading({ name, done: 0 });
    try {
      await openArchive(name, file, running.current.signal, (done) => setReading({ name, done }));
    } catch (error) {
      if (isAbort(error)) return;
      const isTooLarge = error instanceof Error && OUT_OF_MEMORY.includes(error.name);
      setProblem(t.cannotRead(name, isTooLarge ? t.tooLarge : messageOf(error)));
    }
    setReading(null);
  };
  const chosen = (input: HTMLInputElement): void => {
    const file = input.files?.[0];
    if (file) void read(file.name, file);
    // Choosing the same file again, once it is mended, must count as a change.
    input.value = '';
  };

  return (
    <>
      {/* The input covers the label, and takes a dropped file by itself. It accepts any type,
          since phones know none for .pdn and would grey the files out. */}
      <label class="drop-zone">
        <Icon name="upload" />
        <b>{t.chooseFile}</b>
        <small>{t.staysHere}</small>
        <input type="file" onChange={(event) => chosen(event.currentTarget)} />
      </label>
      {reading && (
        <div class="reading">
          <label class="field">
            {t.reading(reading.name)}
            <progress value={reading.done} />
          </label>
          <Button onClick={cancel}>{shared().cancel}</Button>
        </div>
      )}
      <p class="refusal" role="alert">
        {problem}
      </p>
      <label class="field">
        {t.paste}
        <textarea
          ref={pasted}
          rows={5}
          spellcheck={false}
          placeholder="1. 11-15 23-19 2. 8-11 22-17"
        />
      </label>
      <Button
        kind="primary"
        onClick={() => void read(t.pasted, new Blob([pasted.current?.value ?? '']))}
      >
        {t.open}
      </Button>
    </>
  );
}
