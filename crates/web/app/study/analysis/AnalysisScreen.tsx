import '../study.css';

import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';

import { type Arrow, BoardLayout, MoveInput } from '../../board';
import type { SearchReport } from '../../engine';
import { ShareDialog } from '../../shell/ShareDialog';
import { positionOf } from '../../shell/links';
import type { ScreenProps } from '../../shell/router';
import { useSettings } from '../../shell/settings';
import { Tool, notifyError, useKeys } from '../../ui';
import { Steps, WalkBoard } from '../WalkControls';
import { Retry } from '../review/Retry';
import { ReviewCard } from '../review/ReviewCard';
import { type Fault, faultArrows, useReview } from '../review/useReview';
import { useWalk } from '../walk';
import { DiagramDialog } from './DiagramDialog';
import { EngineLines, useEngineLines } from './EngineLines';
import { MoreDialog } from './MoreDialog';
import { MoveTree } from './MoveTree';
import { NotesDialog } from './NotesDialog';
import { ScoreBar } from './ScoreBar';
import { text } from './messages';
import { Notebook } from './notebook';

export function AnalysisScreen({ params }: ScreenProps): JSX.Element {
  const t = text();
  const settings = useSettings();
  const [notebook] = useState(() => Notebook.at(params));
  const view = useWalk(notebook);
  const notation = useMemo(() => notebook.analysis.notation(), [notebook.edits, settings]);
  const [flipped, setFlipped] = useState((notation.lonePerson ?? notation.firstToMove) === 'black');
  const [dialog, setDialog] = useState<'notes' | 'diagram' | 'more' | null>(null);
  const [sharedPdn, setSharedPdn] = useState<string | null>(null);
  const [retried, setRetried] = useState<Fault[] | null>(null);
  const { review, start, stop } = useReview(notebook, notation, params.has('review'));
  const live = useEngineLines(notebook, view, review?.view === null || retried !== null);
  useLayoutEffect(() => {
    notebook.open();
    return () => notebook.close();
  }, []);

  const close = (): void => setDialog(null);
  const share = (): void => {
    try {
      setSharedPdn(notebook.analysis.toPdn());
    } catch (error) {
      notifyError(error);
    }
  };
  useKeys(retried ? {} : { c: () => setDialog('notes'), e: () => live.setOn(!live.isOn) });

  if (retried && review) {
    return <Retry review={review} faults={retried} onClose={() => setRetried(null)} />;
  }
  const judged = view.isMainLine ? review?.view?.moves[view.ply - 1] : undefined;
  return (
    <>
      <h1 class="visually-hidden">{t.title}</h1>
      <BoardLayout
        beside={<ScoreBar score={live.score} side={notation.firstToMove} flipped={flipped} />}
        board={
          <WalkBoard
            walk={notebook}
            view={view}
            flipped={flipped}
            arrows={faultArrows(judged) ?? engineArrows(live.report)}
          />
        }
      >
        <Steps walk={notebook} view={view} onFlip={() => setFlipped(!flipped)} />
        {review && (
          <ReviewCard
            review={review}
            notebook={notebook}
            notation={notation}
            view={view}
            onRetry={setRetried}
            onRestart={start}
          />
        )}
        <div class="toolbar">
          <Tool
            icon="chart"
            label={t.review}
            pressed={review !== null}
            disabled={notation.mainLine.length === 0}
            onClick={review ? stop : start}
          />
          <Tool icon="edit" label={t.notes} onClick={() => setDialog('notes')} />
          <Tool icon="share" label={t.share} onClick={share} />
          <Tool icon="download" label={t.diagram} onClick={() => setDialog('diagram')} />
          <Tool icon="more" label={t.more} onClick={() => setDialog('more')} />
        </div>
        <EngineLines live={live} side={notation.firstToMove} onPlay={(it) => notebook.play(it)} />
        <MoveTree walk={notebook} view={view} notation={notation} review={review?.view ?? null} />
        <MoveInput onMove={(typed) => notebook.play(typed)} />
      </BoardLayout>
      {dialog === 'notes' && (
        <NotesDialog key={view.node} walk={notebook} view={view} onClose={close} />
      )}
      {dialog === 'diagram' && (
        <DiagramDialog walk={notebook} view={view} flipped={flipped} onClose={close} />
      )}
      {dialog === 'more' && <MoreDialog notebook={notebook} view={view} onClose={close} />}
      {sharedPdn !== null && (
        <ShareDialog
          position={positionOf(view.board)}
          game={{ kind: 'game', pdn: sharedPdn, ...(view.isMainLine && { ply: view.ply }) }}
          onClose={() => setSharedPdn(null)}
        />
      )}
    </>
  );
}

function engineArrows(report: SearchReport | null): Arrow[] {
  const best = report?.lines[0]?.moves[0];
  return best ? [{ route: best.route, tone: 'best' }] : [];
}
