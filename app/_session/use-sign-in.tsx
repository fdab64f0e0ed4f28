import { useState } from "react";
import { Form } from "@/app/_ui/form";
import { CODE_NEEDED } from "@/lib/contracts/code-needed";
import { CodeField } from "./fields";
import { signIn } from "./session";

type Fields = Record<string, string | undefined>;

/** `secondStep` is a form that asks for a code, once a right password has turned out not to be enough. */
export function useSignIn(provider: Parameters<typeof signIn>[0], next?: string) {
  const [given, setGiven] = useState<Fields>();
  const start = (fields: Fields) =>
    signIn(provider, fields, next).catch((failure: Error) => {
      if (failure.message !== CODE_NEEDED) throw failure;
      setGiven(fields);
    });
  const secondStep = given && (
    <Form submit="Continue" onSubmit={({ code }) => signIn(provider, { ...given, code }, next)} refresh={false}>
      <CodeField autoFocus />
    </Form>
  );
  return { start, secondStep };
}
