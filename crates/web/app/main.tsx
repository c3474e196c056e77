// The shared styles come first, so that a screen's own win over them.
import './styles/theme.css';
import './styles/controls.css';
import './styles/shell.css';

import { render } from 'preact';

import { loadBoard } from './engine';
import { App } from './shell/App';
import { text } from './shell/messages';
import { workOffline } from './shell/offline';
import { startSettings } from './shell/settings';
import { keepFocus } from './ui';

async function start(root: HTMLElement): Promise<void> {
  // browser-check.js has said why.
  if (document.documentElement.hasAttribute('data-too-old')) return;
  try {
    await loadBoard();
  } catch (error) {
    console.error(error);
    root.querySelector('.loading')?.replaceChildren(text().cannotStart);
    return;
  }
  startSettings();
  root.replaceChildren();
  render(<App />, root);
  keepFocus(root);
  workOffline();
}

void start(document.getElementById('app') ?? document.body);
