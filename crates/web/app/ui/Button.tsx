import type { ComponentChildren, JSX } from 'preact';

import { Icon, type IconName } from './Icon';

interface Action {
  /** Makes it a link. */
  href?: string | undefined;
  onClick?: ((event: MouseEvent) => void) | undefined;
  disabled?: boolean | undefined;
  /** For a button that stays down. */
  pressed?: boolean | undefined;
  submit?: boolean;
}

interface ButtonProps extends Action {
  kind?: 'primary' | 'plain' | 'quiet' | 'danger';
  icon?: IconName;
  children: ComponentChildren;
}

interface IconProps extends Action {
  icon: IconName;
  label: string;
}

export function Button({ kind = 'plain', icon, children, ...action }: ButtonProps): JSX.Element {
  return (
    <Control class={`button ${kind}`} {...action}>
      {icon && <Icon name={icon} />}
      {children}
    </Control>
  );
}

export function IconButton({ icon, ...action }: IconProps): JSX.Element {
  return (
    <Control class="button quiet icon-only" {...action}>
      <Icon name={icon} />
    </Control>
  );
}

/** An icon over a caption, for a `.toolbar`. */
export function Tool({ icon, label, ...action }: IconProps): JSX.Element {
  return (
    <Control class="button quiet tool" {...action}>
      <Icon name={icon} />
      {label}
    </Control>
  );
}

interface ControlProps extends Action {
  class: string;
  label?: string;
  children: ComponentChildren;
}

function Control(props: ControlProps): JSX.Element {
  const { href, onClick, disabled, pressed, submit, label, children } = props;
  const shared = { class: props.class, 'aria-label': label, title: label, children };
  if (href !== undefined && !disabled) return <a {...shared} href={href} onClick={onClick} />;
  // A button that is `disabled` under the keyboard's focus loses it, so this one only says so.
  return (
    <button
      {...shared}
      type={submit && !disabled ? 'submit' : 'button'}
      aria-disabled={disabled}
      aria-pressed={pressed}
      onClick={disabled ? undefined : onClick}
    />
  );
}
