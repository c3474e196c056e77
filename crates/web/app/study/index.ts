export { AnalysisScreen } from './analysis/AnalysisScreen';
export { GamesScreen } from './games/GamesScreen';
