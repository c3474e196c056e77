import './games.css';

import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';

import { useObservable } from '../../observable';
import { useSettings } from '../../shell/settings';
import { Button, Choice, Dialog, IconButton, notifyError } from '../../ui';
import { notifyUnlessAborted, useAnswer } from '../useAnswer';
import { Explorer } from './Explorer';
import { GameList } from './GameList';
import { OpenFile } from './OpenFile';
import { type Archive, archive, changeArchive, closeArchive, reopenArchive } from './archive';
import { text } from './messages';

export function GamesScreen(): JSX.Element {
  const t = text();
  const open = useObservable(archive);
  const [isChoosing, setChoosing] = useState(false);
  const reopening = useReopening();
  useEffect(() => setChoosing(false), [open?.worker]);

  if (!open && reopening !== null) {
    return (
      <div class="page narrow">
        <h1>{t.title}</h1>
        <progress value={reopening} aria-label={t.reopening} />
      </div>
    );
  }
  if (!open) {
    return (
      <div class="page narrow">
        <h1>{t.title}</h1>
        <p class="muted">{t.intro}</p>
        <div class="card stack">
          <OpenFile />
        </div>
      </div>
    );
  }
  return (
    <>
      <div class="archive-bar">
        <div class="archive-name">
          <h1>{open.name}</h1>
          <small>{t.games(open.contents.games)}</small>
        </div>
        <IconButton icon="folder" label={t.another} onClick={() => setChoosing(true)} />
        <Choice
          label={t.show}
          hideLabel
          value={open.tab}
          options={[
            { value: 'games', label: t.list },
            { value: 'openings', label: t.openings },
          ]}
          onChange={(tab) => changeArchive({ tab })}
        />
      </div>
      {open.tab === 'games' ? <AllGames open={open} /> : <Explorer open={open} />}
      {isChoosing && (
        <Dialog title={t.another} onClose={() => setChoosing(false)}>
          <OpenFile />
          <Button icon="close" onClick={() => void closeArchive().catch(notifyError)}>
            {t.closeFile(open.name)}
          </Button>
        </Dialog>
      )}
    </>
  );
}

/** How much is read of the file that was kept; null once there is nothing to wait for. */
function useReopening(): number | null {
  const [done, setDone] = useState(archive.value ? null : 0);
  useEffect(() => {
    if (done === null) return;
    const reading = new AbortController();
    reopenArchive(reading.signal, setDone)
      .catch(notifyUnlessAborted)
      .finally(() => setDone(null));
    return () => reading.abort();
  }, []);
  return done;
}

function AllGames({ open }: { open: Archive }): JSX.Element {
  const t = text();
  return (
    <div class="page archive">
      <Remarks open={open} />
      <input
        type="search"
        value={open.search}
        aria-label={t.search}
        placeholder={t.search}
        onInput={(event) => changeArchive({ search: event.currentTarget.value, page: 0 })}
      />
      <GameList
        open={open}
        filter={{ text: open.search }}
        page={open.page}
        pageSize={50}
        onPage={(page) => changeArchive({ page })}
      />
    </div>
  );
}

/** The games that were left out, and what the reader had to decide. */
function Remarks({ open: { worker, contents } }: { open: Archive }): JSX.Element {
  const t = text();
  const settings = useSettings();
  const { value, isFresh } = useAnswer<typeof contents>(
    (_, report) => worker.run('describe', undefined).then(report),
    [worker, settings],
  );
  const { badGames, faults, notes } = (isFresh && value) || contents;
  const list = (summary: string, remarks: string[], tone: string) =>
    remarks.length > 0 && (
      <details class={`remarks ${tone}`}>
        <summary>{summary}</summary>
        <ul tabIndex={0} aria-label={summary}>
          {remarks.map((remark, index) => (
            <li key={index}>{remark}</li>
          ))}
        </ul>
      </details>
    );
  return (
    <>
      {list(t.leftOut(badGames), faults, 'warning')}
      {list(t.readerNotes, notes, '')}
    </>
  );
}
