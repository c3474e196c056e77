import type { ComponentType } from 'preact';

import { LinkScreen } from '../correspondence/LinkScreen';
import { EditorScreen } from '../editor/EditorScreen';
import { HomeScreen } from '../home/HomeScreen';
import { NewGameScreen } from '../play/NewGameScreen';
import { PlayScreen } from '../play/PlayScreen';
import { PuzzlesScreen } from '../puzzles/PuzzlesScreen';
import { RulesScreen } from '../rules/RulesScreen';
import { AnalysisScreen, GamesScreen } from '../study';
import type { IconName } from '../ui';
import type { ScreenProps } from './router';

export interface Screen {
  path: string;
  title: 'home' | 'newGame' | 'play' | 'puzzles' | 'analysis' | 'editor' | 'games' | 'rules';
  component: ComponentType<ScreenProps>;
  /** A screen with an icon is in the menu. */
  icon?: IconName;
}

export const SCREENS: readonly Screen[] = [
  { path: '', title: 'home', component: HomeScreen, icon: 'play' },
  { path: 'new', title: 'newGame', component: NewGameScreen },
  { path: 'play', title: 'play', component: PlayScreen },
  { path: 'link', title: 'play', component: LinkScreen },
  { path: 'puzzles', title: 'puzzles', component: PuzzlesScreen, icon: 'puzzle' },
  { path: 'analysis', title: 'analysis', component: AnalysisScreen, icon: 'search' },
  { path: 'editor', title: 'editor', component: EditorScreen, icon: 'edit' },
  { path: 'games', title: 'games', component: GamesScreen, icon: 'folder' },
  { path: 'rules', title: 'rules', component: RulesScreen, icon: 'book' },
];
