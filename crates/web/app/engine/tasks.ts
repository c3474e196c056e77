// What a worker can do. A review and a file each stay in the worker that made them.

import { Collection, Computer, Review, Session } from '../../pkg/board.js';
import type {
  CollectionView,
  Exploration,
  GameFilter,
  GameList,
  Margin,
  Move,
  Position,
  Reply,
  ReviewView,
  SearchReport,
} from '../../pkg/board.js';
import type { TaskContext } from './protocol';

/**
 * A player who steps through a game stops each analysis within moments. So it begins in slices,
 * between which the worker can be stopped and keep its table, and only then runs without a break.
 */
const SLICE_MS = 80;
const SLICES = 25;

let computer: Computer | undefined;
let review: Review | undefined;
let collection: Collection | undefined;

function sharedComputer(): Computer {
  computer ??= new Computer();
  return computer;
}

function held<T>(value: T | undefined): T {
  if (value === undefined) throw new Error('The worker was restarted, and has lost its work.');
  return value;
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

  margin: (end: Position): Margin | null => {
    const session = new Session(end);
    try {
      return session.margin() ?? null;
    } finally {
      session.free();
    }
  },

  analyse: (
    input: { stored: string; lines: number },
    context: TaskContext<SearchReport>,
  ): Promise<void> =>
    withSession(input.stored, async (session) => {
      const { lines } = input;
      let deepest = -1;
      // Each slice starts again from depth 1, and soon catches up through the table.
      const report = (found: SearchReport) => {
        if (found.depth >= deepest) {
          deepest = found.depth;
          context.report(found);
        }
      };
      for (let slice = 0; slice < SLICES; slice += 1) {
        report(sharedComputer().search(session, { lines, milliseconds: SLICE_MS }));
        await context.breathe();
      }
      report(sharedComputer().search(session, { lines }, report));
    }),
};

export const reviewTasks = {
  /** Given no game, it says the last review again, in the current words. */
  review: async (stored: string | null, context: TaskContext<number>): Promise<ReviewView> => {
    if (stored !== null) review = await withSession(stored, (session) => new Review(session));
    for (;;) {
      const view = held(review).step();
      if (view) return view;
      context.report(held(review).progress());
      await context.breathe();
    }
  },

  retry: (index: number): string => held(review).retry(index),

  annotate: (pdn: string): string => held(review).annotate(pdn),
};

export const collectionTasks = {
  read: async (file: Blob, context: TaskContext<number>): Promise<CollectionView> => {
    collection = Collection.read(new Uint8Array(await file.arrayBuffer()), context.report);
    return collection.view();
  },

  describe: (): CollectionView => held(collection).view(),

  list: (input: { filter: GameFilter; skip: number; count: number }): GameList =>
    held(collection).list(input.filter, input.skip, input.count),

  explore: (position: Position): Exploration => held(collection).explore(position),

  game: (index: number): string => held(collection).pdn(index),

  save: (filter: GameFilter): Blob => new Blob([held(collection).toPdn(filter)]),
};
