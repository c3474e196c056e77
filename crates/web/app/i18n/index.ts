// The page's own words. Those of the games come from board-play, through `say`.

import { settings } from '../shell/settings';

/**
 * Joins a screen's messages in each language, and returns the function that gives the current ones.
 * The Russian ones have the type of the English ones, so a missing message fails the type check.
 */
export function defineMessages<M extends object>(en: M, ru: NoInfer<M>): () => M {
  const messages = { en, ru };
  return () => messages[settings.value.language];
}

type Forms = Partial<Record<Intl.LDMLPluralRule, string>>;

/** The form of a word that goes with `count` in the current language. */
export function plural(count: number, forms: Forms): string {
  const rule = new Intl.PluralRules(settings.value.language).select(count);
  return forms[rule] ?? forms.other ?? forms.many ?? '';
}

export function capitalized(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}
