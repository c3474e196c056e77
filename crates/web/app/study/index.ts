export { AnalysisScreen } from './analysis/AnalysisScreen';
export { GamesScreen } from './games/GamesScreen';
export { analysesAsPdn } from './analysis/notebook';
