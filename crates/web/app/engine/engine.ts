import type { Margin, Move, Position, Reply, SearchReport, Session } from '../../pkg/board.js';
import { WorkerClient } from './client';

const engineWorker = new WorkerClient();

/** The engine, in its worker. Each request works on a copy of the session as it is now. */
export const engine = {
  /** The computer's answer to a draw offer, and its move. */
  reply: (session: Session, signal?: AbortSignal): Promise<Reply> =>
    engineWorker.run('reply', session.store(), signal),

  hint: (session: Session, signal?: AbortSignal): Promise<Move | null> =>
    engineWorker.run('hint', session.store(), signal),

  margin: (end: Position, signal: AbortSignal): Promise<Margin | null> =>
    engineWorker.ask('margin', end, signal),

  /** Reports the best `lines` moves ever more deeply, for a minute or so. */
  analyse: (
    session: Session,
    lines: number,
    onReport: (report: SearchReport) => void,
    signal: AbortSignal,
  ): Promise<void> =>
    engineWorker.run('analyse', { stored: session.store(), lines }, signal, onReport),
};
