import type { JSX } from 'preact';

import type { AnalysisView, Notation, ReviewView, Side } from '../../engine';
import { Button, notify, notifyError } from '../../ui';
import type { Notebook } from '../analysis/notebook';
import { ReviewGraph } from './ReviewGraph';
import { text } from './messages';
import { type Fault, type GameReview, faultsOf, written } from './useReview';

interface Props {
  review: GameReview;
  notebook: Notebook;
  notation: Notation;
  view: AnalysisView;
  onRetry: (faults: Fault[]) => void;
  onRestart: () => void;
}

export function ReviewCard(props: Props): JSX.Element {
  const t = text();
  const { view, progress } = props.review;
  return (
    <section class="card review" aria-label={t.title}>
      {view ? (
        <Findings {...props} findings={view} />
      ) : (
        <label class="field">
          {t.working}
          <progress value={progress} />
        </label>
      )}
    </section>
  );
}

function Findings(props: Props & { findings: ReviewView }): JSX.Element {
  const t = text();
  const { review, findings, notebook, notation, view, onRetry, onRestart } = props;
  const ply = view.isMainLine ? view.ply : null;
  const judged = ply === null ? undefined : findings.moves[ply - 1];
  const goTo = (after: number): void => notebook.goTo(notation.mainLine[after - 1]?.node ?? 0);
  const sides: Side[] = notation.firstToMove === 'white' ? ['white', 'black'] : ['black', 'white'];
  const hasFaults = faultsOf(findings).length > 0;
  const last = findings.moves.at(-1);
  const isPartial = notation.mainLine.length > findings.moves.length;
  const overall = hasFaults ? t.chooseMove : !isPartial && t.noFaults;

  const annotate = async (): Promise<void> => {
    const { edits } = notebook;
    const annotated = await review.worker.run('annotate', notebook.analysis.toPdn());
    // An edit in the meantime would be lost.
    if (notebook.edits !== edits) return annotate();
    notebook.replace(annotated, ply ?? 0);
    notify(t.annotated);
  };

  return (
    <>
      <ReviewGraph view={findings} side={notation.firstToMove} ply={ply} onGoTo={goTo} />
      <p class="verdict" role="status" data-judgement={judged?.judgement}>
        <b>{judged?.headline}</b> {judged?.detail ?? overall}
      </p>
      {isPartial && last && (
        <div class="review-side">
          <p>{t.endsAt(`${last.numberText} ${last.move.label}`)}</p>
          <Button icon="chart" onClick={onRestart}>
            {t.reviewAll}
          </Button>
        </div>
      )}
      {sides.map((side) => {
        const faults = faultsOf(findings, side);
        return (
          <div key={side} class="review-side" role="group" aria-label={findings.tallies[side]}>
            <p>{findings.tallies[side]}</p>
            {faults.length > 0 && (
              <div class="chips">
                {faults.map(({ index, judged }) => (
                  <button
                    key={index}
                    type="button"
                    data-judgement={judged.judgement}
                    aria-current={index + 1 === ply ? 'step' : undefined}
                    onClick={() => goTo(index + 1)}
                  >
                    {written({ index, judged })}
                    {index === findings.turningPoint && ` · ${t.turningPoint}`}
                  </button>
                ))}
                <button type="button" class="primary" onClick={() => onRetry(faults)}>
                  {t.retry}
                </button>
              </div>
            )}
          </div>
        );
      })}
      {hasFaults && (
        <Button kind="quiet" icon="plus" onClick={() => void annotate().catch(notifyError)}>
          {t.annotate}
        </Button>
      )}
    </>
  );
}
