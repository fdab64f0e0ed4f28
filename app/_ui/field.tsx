import { ChevronsUpDown } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";

interface Labels {
  label: string;
  hint?: ReactNode;
  /** Leaves the label to screen readers, where a placeholder or the chosen option says as much. */
  hideLabel?: boolean;
}

/** For names, codes and addresses, which a phone's keyboard would "correct". */
export const VERBATIM = { autoCapitalize: "none", autoCorrect: "off", spellCheck: false } as const;

function Labelled({
  label,
  hint,
  hideLabel,
  children,
}: Labels & { children: (ids: { id: string; "aria-describedby"?: string }) => ReactNode }) {
  const id = useId();
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <label htmlFor={id} className={hideLabel ? "sr-only" : "font-medium text-sm"}>
        {label}
      </label>
      {children({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} className="text-sm text-soft">
          {hint}
        </p>
      )}
    </div>
  );
}

type FieldProps = Labels &
  ComponentProps<"input"> & {
    /** A control inside the field's right end. */
    inset?: ReactNode;
  };

export function Field({ label, hint, hideLabel, inset, className = "", ...input }: FieldProps) {
  return (
    <Labelled {...{ label, hint, hideLabel }}>
      {(ids) => (
        <div className="relative">
          <input
            {...ids}
            {...input}
            className={`control read-only:border-line read-only:bg-fill ${inset ? "pr-12" : ""} ${className}`}
          />
          {inset && <div className="absolute inset-y-0 right-0 flex items-center">{inset}</div>}
        </div>
      )}
    </Labelled>
  );
}

export function TextArea({ label, hint, hideLabel, className = "", ...area }: Labels & ComponentProps<"textarea">) {
  return (
    <Labelled {...{ label, hint, hideLabel }}>
      {(ids) => <textarea rows={3} {...ids} {...area} className={`control ${className}`} />}
    </Labelled>
  );
}

export interface Option {
  value: string;
  label: string;
}

type PickerProps = Labels & ComponentProps<"select"> & { options: readonly Option[] };

export function Picker({ label, hint, hideLabel, options, ...select }: PickerProps) {
  return (
    <Labelled {...{ label, hint, hideLabel }}>
      {(ids) => (
        <div className="relative">
          <select {...ids} {...select} className="control appearance-none truncate pr-9">
            {options.map((option) => (
              <option key={option.value} value={option.value}>
                {option.label}
              </option>
            ))}
          </select>
          <ChevronsUpDown size={16} className="pointer-events-none absolute inset-y-0 right-3 my-auto text-soft" />
        </div>
      )}
    </Labelled>
  );
}
