import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';

import { type AnalysisView, say } from '../../engine';
import { GAMES, linkTo, positionOf } from '../../shell/links';
import { hrefOf } from '../../shell/router';
import { useSettings } from '../../shell/settings';
import { Button, Dialog, IconButton, download, notifyError } from '../../ui';
import { text } from './messages';
import { type Notebook, type SavedAnalysis, savedAnalyses, savedAnalysis } from './notebook';
import { describeAnalysis } from './summary';

interface Props {
  notebook: Notebook;
  view: AnalysisView;
  onClose: () => void;
}

export function MoreDialog({ notebook, view, onClose }: Props): JSX.Element {
  const t = text();
  const position = positionOf(view.board);
  const [others] = useState(() => savedAnalyses().filter(({ id }) => id !== notebook.id));
  const savePdn = (): void => {
    try {
      download(`${view.board.game}.pdn`, notebook.analysis.toPdn());
    } catch (error) {
      notifyError(error);
    }
  };
  return (
    <Dialog title={t.title} onClose={onClose}>
      <div class="action-grid">
        <Button icon="play" href={linkTo('new', position)} disabled={view.isOver}>
          {t.playFromHere}
        </Button>
        <Button icon="edit" href={linkTo('editor', position)}>
          {t.editPosition}
        </Button>
        <Button icon="download" onClick={savePdn}>
          {t.saveAs('PDN')}
        </Button>
        <Button icon="folder" href={hrefOf('games')}>
          {t.openPdn}
        </Button>
      </div>
      <h3>{t.newAnalysis}</h3>
      <div class="action-grid">
        {GAMES.map((game) => (
          <Button key={game} icon="plus" href={hrefOf('analysis', { game })} onClick={onClose}>
            {say(`title-${game}`)}
          </Button>
        ))}
      </div>
      {others.length > 0 && (
        <>
          <h3>{t.earlier}</h3>
          <ul class="saved-analyses">
            {others.map((saved) => (
              <SavedRow key={saved.id} {...saved} />
            ))}
          </ul>
        </>
      )}
    </Dialog>
  );
}

/** A deleted row stays until the dialog closes, so that it can be brought back. */
function SavedRow({ id, ...saved }: SavedAnalysis & { id: string }): JSX.Element {
  const t = text();
  const { language } = useSettings();
  const [deleted, setDeleted] = useState<{ bringBack: () => void } | null>(null);
  const isDeleted = deleted !== null;
  const name = useMemo(() => describeAnalysis(id)?.title ?? t.unreadable, []);
  const when = new Date(saved.updated).toLocaleString(language, {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
  const toggle = (): void => {
    deleted?.bringBack();
    setDeleted(deleted ? null : { bringBack: savedAnalysis(id).remove() });
  };
  return (
    <li>
      <a href={isDeleted ? undefined : hrefOf('analysis', { id })}>
        <span>{name}</span> <small>{isDeleted ? t.deleted : when}</small>
      </a>
      <IconButton
        icon={isDeleted ? 'undo' : 'trash'}
        label={isDeleted ? t.bringBack(name) : t.deleteNamed(name)}
        onClick={toggle}
      />
    </li>
  );
}
