import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';

import { Diagram } from '../board';
import { say } from '../engine';
import { playerName } from '../play/PlayerBar';
import { openGame, savedGame, savedGameIds, withSession } from '../play/saved-games';
import { opposite } from '../play/live-game';
import { saveAllAsPdn } from '../shell/backup';
import { hrefOf } from '../shell/router';
import { settings } from '../shell/settings';
import { Button, IconButton, download } from '../ui';
import { text } from './messages';

const GAMES_AT_A_TIME = 6;

interface Deleted {
  id: string;
  /** Its place in the list. */
  place: number;
  bringBack: () => void;
}

export function SavedGames({ onChange }: { onChange: () => void }): JSX.Element | null {
  const t = text();
  const headingId = useId();
  const [shown, setShown] = useState(GAMES_AT_A_TIME);
  const [deleted, setDeleted] = useState<Deleted[]>([]);
  const stored = savedGameIds();
  // A deleted game keeps its row, so that a second tap brings it back and deletes no other.
  const ids = deleted
    .filter(({ id }) => !stored.includes(id))
    .sort((a, b) => a.place - b.place)
    .reduce((all, { id, place }) => [...all.slice(0, place), id, ...all.slice(place)], stored);
  if (ids.length === 0) return null;

  const toggle = (id: string, place: number): void => {
    const others = deleted.filter((it) => it.id !== id);
    if (stored.includes(id)) others.push({ id, place, bringBack: savedGame(id).remove() });
    else deleted.find((it) => it.id === id)?.bringBack();
    setDeleted(others);
    onChange();
  };
  return (
    <section class="home-section" aria-labelledby={headingId}>
      <h2 id={headingId}>{t.yourGames}</h2>
      <ul class="saved-games">
        {ids.slice(0, shown).map((id, place) => {
          const isStored = stored.includes(id);
          return (
            <li key={id} class="card">
              {isStored ? <GameSummary id={id} /> : <p class="unreadable">{t.removed}</p>}
              <IconButton
                icon={isStored ? 'trash' : 'undo'}
                label={isStored ? t.remove : t.bringBack}
                onClick={() => toggle(id, place)}
              />
            </li>
          );
        })}
      </ul>
      <div class="row">
        {ids.length > shown && (
          <Button onClick={() => setShown(shown + 2 * GAMES_AT_A_TIME)}>{t.showMore}</Button>
        )}
        <Button kind="quiet" icon="download" onClick={saveAllAsPdn}>
          {t.saveAll}
        </Button>
      </div>
    </section>
  );
}

/** A way back to the latest game, while it is unfinished. A delete does not make the page jump. */
export function Resume(): JSX.Element | null {
  const [id] = useState(() => {
    const [latest = ''] = savedGameIds();
    const game = openGame(latest);
    return game && !withSession(game.session, (it) => it.view().outcome) ? latest : null;
  });
  if (id === null) return null;
  return (
    <Button icon="play" href={hrefOf('play', { id })} disabled={savedGame(id).raw() === null}>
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
