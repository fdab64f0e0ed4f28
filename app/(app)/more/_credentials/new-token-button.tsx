"use client";

import { Plus } from "lucide-react";
import { useState } from "react";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { CopyField } from "@/app/_ui/copy-field";
import { Field } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import { SheetButton } from "@/app/_ui/sheet";

interface NewTokenProps {
  path: "/v1/tokens" | "/v1/pause-tokens";
  /** An example of a name. */
  placeholder: string;
}

type Token = { token: string; url?: string };

function NewToken({ path, placeholder, onDone }: NewTokenProps & { onDone: () => void }) {
  const [made, setMade] = useState<Token>();
  return (
    <Form
      submit="Make the token"
      onSubmit={({ name }) => api<Token>("POST", path, { name }).then(setMade)}
      result={
        made && (
          <>
            {made.url && <CopyField label="Link, shown only once" value={made.url} />}
            <CopyField label="Token, shown only once" value={made.token} />
            <Button size="large" variant="primary" onClick={onDone}>
              I have saved it
            </Button>
          </>
        )
      }
    >
      <Field
        label="What is it for?"
        name="name"
        placeholder={placeholder}
        maxLength={100}
        autoComplete="off"
        required
      />
    </Form>
  );
}

export const NewTokenButton = (props: NewTokenProps) => (
  <SheetButton
    variant="primary"
    size="small"
    label={
      <>
        <Plus size={18} /> Add a token
      </>
    }
    title="New token"
    draft={{ name: `new-token.${props.path}` }}
  >
    {(close) => <NewToken {...props} onDone={close} />}
  </SheetButton>
);
