import type { JSX } from 'preact';

import type { AnalysisView } from '../../engine';
import { Button, Choice, Dialog, notify } from '../../ui';
import type { Walk } from '../walk';
import { text } from './messages';

const MARKS = ['!!', '!', '!?', '?!', '?', '??'];

interface Props {
  walk: Walk;
  view: AnalysisView;
  onClose: () => void;
}

/** Every change is kept as it is made, so closing the dialog in any way loses nothing. */
export function NotesDialog({ walk, view, onClose }: Props): JSX.Element {
  const t = text();
  const move = view.board.lastMove;
  const marks = MARKS.map((value) => ({ value, label: value }));
  const remove = (): void => {
    notify(t.movesDeleted, { label: t.undoDelete, run: walk.delete() });
    onClose();
  };
  return (
    <Dialog title={move ? t.notesOn(move.label) : t.notesOnGame} onClose={onClose}>
      <label class="field">
        {t.comment}
        <textarea
          rows={4}
          autofocus
          defaultValue={view.comment}
          onInput={({ currentTarget }) => walk.edit((it) => it.setComment(currentTarget.value))}
        />
      </label>
      {move && (
        <Choice
          label={t.mark}
          help={t.marksHelp}
          value={view.mark}
          options={[{ value: '', label: t.noMark }, ...marks]}
          onChange={(mark) => walk.edit((it) => it.setMark(mark))}
        />
      )}
      <div class="row answers">
        {move && (
          <Button kind="danger" icon="trash" onClick={remove}>
            {t.deleteFromHere}
          </Button>
        )}
        <Button kind="primary" onClick={onClose}>
          {t.done}
        </Button>
      </div>
    </Dialog>
  );
}
