import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';

import { Observable } from '../observable';
import { IconButton } from './Button';
import { text } from './messages';

/** How many dialogs cover the screen. */
export const openDialogs = new Observable(0);

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: Props): JSX.Element {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const pressedBackdrop = useRef(false);

  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    openDialogs.set(openDialogs.value + 1);
    return () => {
      // Closing gives the focus back to whatever opened it.
      element?.close();
      openDialogs.set(openDialogs.value - 1);
    };
  }, []);

  return (
    <dialog
      ref={dialog}
      aria-labelledby={id}
      onCancel={(event) => event.target === dialog.current && onClose()}
      onPointerDown={(event) => (pressedBackdrop.current = event.target === dialog.current)}
      onClick={(event) => pressedBackdrop.current && event.target === dialog.current && onClose()}
    >
      <div class="dialog-body stack">
        <div class="dialog-title">
          <h2 id={id}>{title}</h2>
          <IconButton icon="close" label={text().close} onClick={onClose} />
        </div>
        {children}
      </div>
    </dialog>
  );
}
