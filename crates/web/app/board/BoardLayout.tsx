import type { ComponentChildren, JSX } from 'preact';

interface Props {
  board: ComponentChildren;
  above?: ComponentChildren;
  below?: ComponentChildren;
  /** A narrow strip along the board, such as a score bar. */
  beside?: ComponentChildren;
  /** The panel: next to the board on a wide screen, and under it on a narrow one. */
  children: ComponentChildren;
}

export function BoardLayout({ board, above, below, beside, children }: Props): JSX.Element {
  return (
    <div class="board-layout" style={{ '--bars': [above, below].filter(Boolean).length }}>
      <div class="board-column">
        {above}
        <div class="board-row">
          {beside}
          {board}
        </div>
        {below}
      </div>
      <div class="board-panel">{children}</div>
    </div>
  );
}
