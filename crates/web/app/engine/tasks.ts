// The searches, as they run in the worker.

import { Computer, Session } from '../../pkg/board.js';
import type { Move, Reply, SearchReport } from '../../pkg/board.js';
import type { Job } from './protocol';

/**
 * A player who steps through a game stops each analysis within moments. So it begins in slices,
 * between which the worker can be stopped and keep its table, and only then runs without a break.
 */
const SLICE_MS = 80;
const SLICES = 25;

let computer: Computer | undefined;

export function sharedComputer(): Computer {
  computer ??= new Computer();
  return computer;
}

async function withSession<T>(stored: string, use: (session: Session) => T): Promise<Awaited<T>> {
  const session = Session.restore(stored);
  try {
    return await use(session);
  } finally {
    session.free();
  }
}

export const searchTasks = {
  reply: (stored: string): Promise<Reply> =>
    withSession(stored, (session) => sharedComputer().reply(session)),

  hint: (stored: string): Promise<Move | null> =>
    withSession(stored, (session) => sharedComputer().hint(session) ?? null),

  analyse: (input: { stored: string; lines: number }, job: Job<SearchReport>): Promise<void> =>
    withSession(input.stored, async (session) => {
      const { lines } = input;
      let deepest = -1;
      // Each slice starts again from depth 1, and soon catches up through the table.
      const report = (found: SearchReport) => {
        if (found.depth >= deepest) {
          deepest = found.depth;
          job.report(found);
        }
      };
      for (let slice = 0; slice < SLICES; slice += 1) {
        report(sharedComputer().search(session, { lines, milliseconds: SLICE_MS }));
        await job.breathe();
      }
      report(sharedComputer().search(session, { lines }, report));
    }),
};
