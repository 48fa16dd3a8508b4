import type { JSX } from "preact";
import { useId } from "preact/hooks";

export type Options<Value extends string = string> = readonly (readonly [value: Value, name: string])[];

interface ChoiceProps<Value extends string> {
  label: string;
  value: Value;
  options: Options<NoInfer<Value>>;
  onChange(value: NoInfer<Value>): void;
}

/** With `bare`, the label is only for screen readers: a filter's first option says what it is. */
export function Select<Value extends string>(props: ChoiceProps<Value> & { bare?: boolean }): JSX.Element {
  const { label, value, options, onChange, bare } = props;
  const id = useId();
  return (
    <div class="field select">
      <label for={id} class={bare ? "offscreen" : undefined}>
        {label}
      </label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as Value)}>
        {options.map(([option, name]) => (
          <option key={option} value={option}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Switcher<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>): JSX.Element {
  return (
    <fieldset class="switcher" aria-label={label}>
      {options.map(([option, name]) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {name}
        </button>
      ))}
    </fieldset>
  );
}

interface InputProps {
  label: string;
  value: string;
  onChange(value: string): void;
  help?: string;
  type?: "text" | "date";
  required?: boolean;
  placeholder?: string;
  maxLength?: number;
  pattern?: string;
}

export function Input({ label, help, onChange, type, ...rest }: InputProps): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        {...rest}
        id={id}
        type={type as "text"}
        autocomplete="off"
        aria-describedby={help && `${id}-help`}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      {help && <small id={`${id}-help`}>{help}</small>}
    </div>
  );
}

export function Search({ label, value, onChange }: Pick<InputProps, "label" | "value" | "onChange">): JSX.Element {
  return (
    <input
      type="search"
      aria-label={label}
      aria-keyshortcuts="/"
      placeholder={label}
      maxLength={200}
      value={value}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
}

interface CheckboxProps {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

export function Checkbox({ label, checked, onChange }: CheckboxProps): JSX.Element {
  return (
    <label class="checkbox">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

interface CheckboxesProps<Value extends string> extends Pick<ChoiceProps<Value>, "label" | "options"> {
  value: readonly Value[];
  onChange(value: Value[]): void;
}

export function Checkboxes<Value extends string>({
  label,
  options,
  value,
  onChange,
}: CheckboxesProps<Value>): JSX.Element {
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="row wrap">
        {options.map(([option, name]) => (
          <Checkbox
            key={option}
            label={name}
            checked={value.includes(option)}
            onChange={(on) => onChange(on ? [...value, option] : value.filter((other) => other !== option))}
          />
        ))}
      </div>
    </fieldset>
  );
}
