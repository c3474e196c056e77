import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';

import { Diagram } from '../board';
import { usePlace } from '../shell/place';
import { settings } from '../shell/settings';
import { Button, IconButton, download } from '../ui';
import { type Item, gameItems } from './items';
import { text } from './messages';

const ROWS_AT_FIRST = 6;

interface Props {
  kind: 'games' | 'analyses';
  items: Item[];
  onChange: () => void;
}

interface Deleted {
  item: Item;
  /** Its place in the list. */
  place: number;
  bringBack: () => void;
}

export function SavedList({ kind, items, onChange }: Props): JSX.Element | null {
  const t = text()[kind];
  const headingId = useId();
  const [shown, setShown] = usePlace(kind, () => ROWS_AT_FIRST);
  const [deleted, setDeleted] = useState<Deleted[]>([]);
  const isStored = ({ href }: Item): boolean => items.some((it) => it.href === href);
  // A deleted item keeps its row, so that a second tap brings it back and deletes no other.
  const rows = deleted
    .filter(({ item }) => !isStored(item))
    .sort((a, b) => a.place - b.place)
    .reduce((all, { item, place }) => all.toSpliced(place, 0, item), items);
  if (rows.length === 0) return null;

  const toggle = (item: Item, place: number): void => {
    const others = deleted.filter((it) => it.item.href !== item.href);
    if (isStored(item)) others.push({ item, place, bringBack: item.stored.remove() });
    else deleted.find((it) => it.item.href === item.href)?.bringBack();
    setDeleted(others);
    onChange();
  };
  return (
    <section class="home-section" aria-labelledby={headingId}>
      <h2 id={headingId}>{t.title}</h2>
      <ul class="saved-games">
        {rows.slice(0, shown).map((item, place) => (
          <li key={item.href} class="card">
            {isStored(item) ? (
              <Row item={item} kind={kind} />
            ) : (
              <p class="unreadable">{t.removed}</p>
            )}
            <IconButton
              icon={isStored(item) ? 'trash' : 'undo'}
              label={isStored(item) ? t.remove : t.bringBack}
              onClick={() => toggle(item, place)}
            />
          </li>
        ))}
      </ul>
      {rows.length > shown && (
        <div class="row">
          <Button onClick={() => setShown(shown + 2 * ROWS_AT_FIRST)}>{text().showMore}</Button>
        </div>
      )}
    </section>
  );
}

/** A way back to the latest game, while it is unfinished. A delete does not make the page jump. */
export function Resume(): JSX.Element | null {
  const [latest] = useState(() => {
    const [item] = gameItems();
    return item?.summarise()?.isUnfinished ? item : null;
  });
  return (
    latest && (
      <Button icon="play" href={latest.href} disabled={latest.stored.raw() === null}>
        {text().resume}
      </Button>
    )
  );
}

function Row({ item, kind }: { item: Item; kind: Props['kind'] }): JSX.Element {
  const t = text();
  const summary = item.summarise();
  if (!summary) {
    const saveRaw = (): void => download('game.json', item.stored.raw() ?? '');
    return (
      <>
        <p class="unreadable">{t[kind].unreadable}</p>
        <IconButton icon="download" label={t.saveRaw} onClick={saveRaw} />
      </>
    );
  }
  const { board, flipped, title, players, moves, status, isUnfinished } = summary;
  const when = new Date(item.updated).toLocaleDateString(settings.value.language, {
    day: 'numeric',
    month: 'short',
  });
  return (
    <a href={item.href}>
      <Diagram view={board} flipped={flipped} />
      <span>
        <b>{title}</b>
        <small>{players}</small>
        <small>
          {when} · {t.moves(moves)}
        </small>
        <small class={isUnfinished ? 'unfinished' : ''}>{status}</small>
      </span>
    </a>
  );
}
