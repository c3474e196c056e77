import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';

import type { GameFilter, GameList as Found, GameListing } from '../../engine';
import { useSettings } from '../../shell/settings';
import { Button, IconButton, download, notifyError } from '../../ui';
import { occasion, versus } from '../heading';
import { useAnswer } from '../useAnswer';
import { type Archive, openGame } from './archive';
import { text } from './messages';

interface Props {
  open: Archive;
  filter: GameFilter;
  /** From 0. */
  page: number;
  pageSize: number;
  onPage: (page: number) => void;
}

/** The games that a filter admits, a page at a time. */
export function GameList({ open, filter, page, pageSize, onPage }: Props): JSX.Element | null {
  const t = text();
  const { worker } = open;
  const section = useRef<HTMLElement>(null);
  const { language } = useSettings();
  const skip = page * pageSize;
  const { value: found, isFresh } = useAnswer<Found>(
    (signal, report) => worker.ask('list', { filter, skip, count: pageSize }, signal).then(report),
    [worker, JSON.stringify(filter), skip, language],
  );
  if (!found) return null;

  const pages = Math.ceil(found.total / pageSize);
  const save = (): void => {
    worker.run('save', filter).then((file) => download('games.pdn', file), notifyError);
  };
  const turn = (icon: 'first' | 'previous' | 'next' | 'last', to: number): JSX.Element => (
    <IconButton
      icon={icon}
      label={t.pages[icon]}
      disabled={to === page || to < 0 || to >= pages}
      onClick={() => {
        onPage(to);
        const top = section.current?.getBoundingClientRect().top ?? 0;
        if (top < 0) scrollBy(0, top);
      }}
    />
  );
  return (
    <section ref={section} class="card game-list" aria-label={t.list} aria-busy={!isFresh}>
      <div class="game-list-bar">
        <p role="status">{found.total > 0 ? t.games(found.total) : t.noneFound}</p>
        {found.total > 0 && (
          <Button kind="quiet" icon="download" onClick={save}>
            {t.savePdn}
          </Button>
        )}
      </div>
      <ul>
        {found.games.map((game) => (
          <li key={game.index}>
            <Row
              game={game}
              onOpen={() => void openGame(worker, game.index, game.ply).catch(notifyError)}
            />
          </li>
        ))}
      </ul>
      {pages > 1 && (
        <div class="game-list-bar pager">
          {turn('first', 0)}
          {turn('previous', page - 1)}
          <p role="status">{t.page(page + 1, pages)}</p>
          {turn('next', page + 1)}
          {turn('last', pages - 1)}
        </div>
      )}
    </section>
  );
}

function Row({ game, onOpen }: { game: GameListing; onOpen: () => void }): JSX.Element {
  const t = text();
  const details = [occasion(game), t.moves(Math.ceil(game.plies / 2))];
  return (
    <button type="button" onClick={onOpen}>
      <small class="game-number">{game.number}</small> <b>{versus(game.players) || t.unnamed}</b>{' '}
      <span class="game-result">{game.result.replaceAll('1/2', '½')}</span>{' '}
      <small class="game-details">{details.filter(Boolean).join(' · ')}</small>
    </button>
  );
}
