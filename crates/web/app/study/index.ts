export { AnalysisScreen } from './analysis/AnalysisScreen';
export { GamesScreen } from './games/GamesScreen';
export { analysesAsPdn, savedAnalysis, savedAnalysisIds } from './analysis/notebook';
export { describeAnalysis } from './analysis/summary';
