import type { JSX } from 'preact';
import { useId } from 'preact/hooks';

interface Labelled {
  label: string;
  /** A line that explains it. */
  help?: string | undefined;
}

interface ChoiceProps<T> extends Labelled {
  value: T;
  options: readonly { value: T; label: string; lang?: string }[];
  onChange: (value: T) => void;
  /** Keeps the label for screen readers alone. */
  hideLabel?: boolean;
}

/** One of a few values, side by side. */
export function Choice<T extends string>(props: ChoiceProps<T>): JSX.Element {
  const { label, help, value, options, onChange, hideLabel } = props;
  const id = useId();
  return (
    <fieldset class="choice" aria-describedby={help && id}>
      <legend class={hideLabel ? 'visually-hidden' : undefined}>{label}</legend>
      <div class="choice-options">
        {options.map((option) => (
          <label key={option.value} lang={option.lang}>
            <input
              type="radio"
              name={id}
              checked={option.value === value}
              onChange={() => onChange(option.value)}
            />
            <span>{option.label}</span>
          </label>
        ))}
      </div>
      {help && <small id={id}>{help}</small>}
    </fieldset>
  );
}

interface SwitchProps extends Labelled {
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Switch({ label, help, checked, onChange }: SwitchProps): JSX.Element {
  const id = useId();
  return (
    <div class="switch">
      <label>
        {label}
        <input
          type="checkbox"
          role="switch"
          checked={checked}
          aria-describedby={help && id}
          onChange={(event) => onChange(event.currentTarget.checked)}
        />
      </label>
      {help && <small id={id}>{help}</small>}
    </div>
  );
}
