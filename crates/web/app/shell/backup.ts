import { copiesAsPdn } from '../correspondence/saved';
import { gamesAsPdn } from '../play/saved-games';
import { analysesAsPdn } from '../study';
import { download } from '../ui';

/** Saves every game and analysis, stored or only in memory, as one file. */
export function saveAllAsPdn(): void {
  download('games.pdn', [...gamesAsPdn(), ...copiesAsPdn(), ...analysesAsPdn()].join('\n'));
}
