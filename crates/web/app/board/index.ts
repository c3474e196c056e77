import './board.css';

export type { Arrow } from './Arrows';
export { Board } from './Board';
export { BoardLayout } from './BoardLayout';
export { Diagram } from './Diagram';
export { MoveInput } from './MoveInput';
export { PieceIcon } from './PieceShape';
export { moveDuration, prefersStillness } from './motion';
