import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

import {
  type AnalysisView,
  type LineView,
  type ScoreView,
  type SearchReport,
  type Side,
  engine,
} from '../../engine';
import { useSettings } from '../../shell/settings';
import { storedValue } from '../../storage';
import { Switch } from '../../ui';
import { useAnswer } from '../useAnswer';
import type { Walk } from '../walk';
import { text } from './messages';

const LINES = 3;
/** As many as fit, and as a screen reader's user cares to hear. */
const PLIES_SHOWN = 8;

const storedIsOn = storedValue('analysis-engine', (it) => typeof it === 'boolean');

export interface LiveLines {
  isOn: boolean;
  setOn: (isOn: boolean) => void;
  isPaused: boolean;
  /** Of the position on the board. */
  report: SearchReport | null;
  /** The latest, even of the position before, so that the bar does not jump in between. */
  score: ScoreView | null;
}

export function useEngineLines(walk: Walk, view: AnalysisView, isPaused: boolean): LiveLines {
  const [isOn, setIsOn] = useState(() => storedIsOn.read() ?? true);
  const settings = useSettings();
  const { value, isFresh } = useAnswer<SearchReport>(
    isOn && !isPaused
      ? (signal, report) => engine.analyse(walk.analysis.sessionHere(), LINES, report, signal)
      : null,
    [view.node, view.board.fen, settings.language, settings.squareNames],
  );
  return {
    isOn,
    setOn(chosen) {
      storedIsOn.write(chosen);
      setIsOn(chosen);
    },
    isPaused,
    report: (isOn && isFresh && value) || null,
    score: (isOn && (isFresh || !isPaused) && value?.score) || null,
  };
}

interface Props {
  live: LiveLines;
  /** Whose scores they are. */
  side: Side;
  onPlay: (notation: string) => void;
}

export function EngineLines({ live, side, onPlay }: Props): JSX.Element {
  const t = text();
  const { isOn, isPaused, report } = live;
  const working = report ? t.searched(report.depth, side) : t.thinking;
  return (
    <section class="card engine" aria-label={t.engine}>
      <Switch label={t.engine} checked={isOn} onChange={live.setOn} />
      {isOn && <small class="engine-state">{isPaused ? t.paused : working}</small>}
      {isOn && !isPaused && (
        <div class="engine-lines">
          {/* The rows stay while their lines change, so the focus and the cards below stay too. */}
          {Array.from({ length: LINES }, (_, rank) => (
            <Line key={rank} line={report?.lines[rank]} onPlay={onPlay} />
          ))}
        </div>
      )}
    </section>
  );
}

function Line({ line, onPlay }: { line?: LineView } & Pick<Props, 'onPlay'>): JSX.Element {
  const [first, ...rest] = line?.moves.slice(0, PLIES_SHOWN) ?? [];
  return (
    <button
      type="button"
      aria-disabled={!first}
      aria-label={first ? undefined : text().noLine}
      onClick={() => first && onPlay(first.notation)}
    >
      {line && first && (
        <>
          <span class="score">{line.score.text}</span> <b>{first.label}</b>{' '}
          <span class="muted">{rest.map((move) => move.label).join(' ')}</span>
        </>
      )}
    </button>
  );
}
