import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';

import { Diagram } from '../board';
import { say } from '../engine';
import { playerName } from '../play/PlayerBar';
import { openGame, savedGame, savedGameIds, withSession } from '../play/saved-games';
import { opposite } from '../play/table';
import { saveAllAsPdn } from '../shell/backup';
import { hrefOf } from '../shell/router';
import { settings } from '../shell/settings';
import { Button, Dialog, IconButton, download } from '../ui';
import { text } from './messages';

const GAMES_AT_A_TIME = 6;

export function SavedGames({ onChange }: { onChange: () => void }): JSX.Element | null {
  const t = text();
  const headingId = useId();
  const [shown, setShown] = useState(GAMES_AT_A_TIME);
  const [doomed, setDoomed] = useState<string | null>(null);
  const ids = savedGameIds();
  if (ids.length === 0) return null;

  const close = (): void => setDoomed(null);
  return (
    <section class="home-section" aria-labelledby={headingId}>
      <h2 id={headingId}>{t.yourGames}</h2>
      <ul class="saved-games">
        {ids.slice(0, shown).map((id) => (
          <li key={id} class="card">
            <GameSummary id={id} />
            <IconButton icon="trash" label={t.remove} onClick={() => setDoomed(id)} />
          </li>
        ))}
      </ul>
      <div class="row">
        {ids.length > shown && (
          <Button onClick={() => setShown(shown + 2 * GAMES_AT_A_TIME)}>{t.showMore}</Button>
        )}
        <Button kind="quiet" icon="download" onClick={saveAllAsPdn}>
          {t.saveAll}
        </Button>
      </div>
      {doomed !== null && (
        <Dialog title={t.askRemove} onClose={close}>
          <div class="row answers">
            <Button
              kind="danger"
              onClick={() => {
                savedGame(doomed).remove();
                onChange();
                close();
              }}
            >
              {t.yesRemove}
            </Button>
            <Button kind="primary" onClick={close}>
              {t.keep}
            </Button>
          </div>
        </Dialog>
      )}
    </section>
  );
}

/** A way back to the latest game, while it is unfinished. */
export function Resume(): JSX.Element | null {
  const [id = ''] = savedGameIds();
  const game = openGame(id);
  if (!game || withSession(game.session, (it) => it.view().outcome)) return null;
  return (
    <Button icon="play" href={hrefOf('play', { id })}>
      {text().resume}
    </Button>
  );
}

function GameSummary({ id }: { id: string }): JSX.Element {
  const t = text();
  const game = openGame(id);
  if (!game) {
    const saveRaw = (): void => download('game.json', savedGame(id).raw() ?? '');
    return (
      <>
        <p class="unreadable">{t.unreadable}</p>
        <IconButton icon="download" label={t.saveRaw} onClick={saveRaw} />
      </>
    );
  }
  const view = withSession(game.session, (it) => it.view());
  const { board, lonePerson, moves, status } = view;
  const when = new Date(game.saved.updated).toLocaleDateString(settings.value.language, {
    day: 'numeric',
    month: 'short',
  });
  return (
    <a href={hrefOf('play', { id })}>
      <Diagram view={board} flipped={game.saved.flipped} />
      <span>
        <b>{say(`title-${board.game}`)}</b>
        <small>{lonePerson ? playerName(view, opposite(lonePerson)) : t.twoPlayers}</small>
        <small>
          {when} · {t.moves(new Set(moves.map((it) => it.number)).size)}
        </small>
        <small class={view.outcome ? '' : 'unfinished'}>{status}</small>
      </span>
    </a>
  );
}
