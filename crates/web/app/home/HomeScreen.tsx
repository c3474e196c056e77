import './home.css';

import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';

import { Diagram } from '../board';
import { Session, say } from '../engine';
import { useRefresh } from '../observable';
import { withSession } from '../play/saved-games';
import { saveAllAsPdn } from '../shell/backup';
import { GAMES } from '../shell/links';
import { text as shellText } from '../shell/messages';
import { hrefOf, navigate } from '../shell/router';
import { subscribeToStorage } from '../storage';
import { Button, EntryField, Icon } from '../ui';
import { Resume, SavedList } from './SavedList';
import { analysisItems, gameItems } from './items';
import { text } from './messages';

const SECTIONS = [
  { path: 'rules', icon: 'book' },
  { path: 'puzzles', icon: 'puzzle' },
  { path: 'analysis', icon: 'search' },
] as const;

/** An installed page has no address bar, and a messenger may open its links in another browser. */
function openPasted(message: string): void {
  const href = /#\/\S+/.exec(message)?.[0];
  if (href === undefined) throw new Error(text().notLink);
  navigate(href);
}

export function HomeScreen(): JSX.Element {
  const t = text();
  const refresh = useRefresh();
  useEffect(() => subscribeToStorage(refresh), []);
  const [games, analyses] = [gameItems(), analysisItems()];
  return (
    <div class="page">
      <div class="home-title">
        <div>
          <h1>{t.title}</h1>
          <p class="muted">{t.lead}</p>
        </div>
        <Resume />
      </div>
      <div class="game-cards">
        {GAMES.map((game) => (
          <a key={game} class="card game-card" href={hrefOf('new', { game })}>
            <Diagram view={withSession(new Session({ game }), (it) => it.view().board)} />
            <div>
              <h2>{say(`title-${game}`)}</h2>
              <p class="muted">{t.about[game]}</p>
              <span class="button primary">{t.play}</span>
            </div>
          </a>
        ))}
      </div>
      <EntryField label={t.pasteLink} action={t.openLink} onEnter={openPasted} />
      <SavedList kind="games" items={games} onChange={refresh} />
      <SavedList kind="analyses" items={analyses} onChange={refresh} />
      {games.length + analyses.length > 0 && (
        <div class="row">
          <Button kind="quiet" icon="download" onClick={saveAllAsPdn}>
            {t.saveAll}
          </Button>
        </div>
      )}
      <section class="home-section">
        <h2>{t.more}</h2>
        <div class="section-cards">
          {SECTIONS.map(({ path, icon }) => (
            <a key={path} class="card" href={hrefOf(path)}>
              <Icon name={icon} />
              <span>
                <b>{shellText()[path]}</b>
                <small>{t.sections[path]}</small>
              </span>
            </a>
          ))}
        </div>
      </section>
    </div>
  );
}
