import { type ComponentChildren, type JSX, toChildArray } from 'preact';

export type Tone = 'plain' | 'praise' | 'warning' | 'refusal';

interface Props {
  headline: string;
  detail?: string | null | undefined;
  /** Keeps the detail from a screen reader, which has been told it already. */
  isAnnounced?: boolean | undefined;
  tone?: Tone | undefined;
  /** Buttons that answer it. */
  children?: ComponentChildren;
}

/** The card beside a board that says how things stand. A screen reader hears each change. */
export function Status({
  headline,
  detail,
  isAnnounced,
  tone = 'plain',
  children,
}: Props): JSX.Element {
  return (
    <div class="card status" data-tone={tone}>
      <p class="status-headline" role="status">
        {headline}
      </p>
      <p class="status-detail" role="status">
        {isAnnounced ? <span aria-hidden="true">{detail}</span> : detail}
      </p>
      {toChildArray(children).length > 0 && <div class="row">{children}</div>}
    </div>
  );
}
