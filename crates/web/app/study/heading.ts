// A game's heading, from the tags of a file.

export function versus(players: readonly string[]): string {
  return players.some((name) => name !== '') ? players.map((name) => name || '?').join(' – ') : '';
}

/** The event and the date, without the parts of the date that PDN marks as unknown. */
export function occasion({ event, date }: { event: string; date: string }): string {
  const known = date.replace(/[-./]?\?+/g, '');
  return [event, event.includes(known) ? '' : known].filter(Boolean).join(', ');
}
