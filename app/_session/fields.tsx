"use client";

import { Eye, EyeOff } from "lucide-react";
import { type ComponentProps, useState } from "react";
import { Field, VERBATIM } from "@/app/_ui/field";

type FieldProps = Partial<ComponentProps<typeof Field>>;

export const NameField = () => <Field label="Your name" name="name" autoComplete="name" maxLength={100} required />;

export const EmailField = (props: FieldProps) => (
  <Field label="Email" name="email" type="email" autoComplete="username" required {...VERBATIM} {...props} />
);

export function PasswordField(props: FieldProps) {
  const [isShown, setShown] = useState(false);
  const Icon = isShown ? EyeOff : Eye;
  return (
    <Field
      label="Password"
      name="password"
      type={isShown ? "text" : "password"}
      autoComplete="current-password"
      required
      inset={
        <button
          type="button"
          aria-label="Show what is typed"
          aria-pressed={isShown}
          onClick={() => setShown(!isShown)}
          className="grid size-12 place-items-center rounded-xl text-soft -outline-offset-2"
        >
          <Icon size={20} />
        </button>
      }
      {...VERBATIM}
      {...props}
    />
  );
}

export const NewPasswordField = (props: FieldProps) => (
  <PasswordField autoComplete="new-password" minLength={12} hint="At least 12 characters." {...props} />
);

/** A phone's number pad has no letters, so it is shown only where a recovery code will not do. */
export const CodeField = (props: FieldProps) => (
  <Field
    {...VERBATIM}
    label="Code"
    name="code"
    hint="From your authenticator app, or a recovery code."
    autoComplete="one-time-code"
    className="text-center font-mono text-2xl tracking-widest"
    required
    {...props}
  />
);
