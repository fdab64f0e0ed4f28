import { redirect } from "next/navigation";
import { EmailField, NameField, NewPasswordField } from "@/app/_session/fields";
import { Field, VERBATIM } from "@/app/_ui/field";
import { LoneScreen } from "@/app/_ui/lone-screen";
import { type QueryProps, readQuery } from "@/app/_ui/query";
import { needsSetUp } from "@/lib/features/people/set-up";
import { JoinForm } from "../join-form";

export const metadata = { title: "Set up" };

export default async function SetUpPage(props: QueryProps) {
  if (!(await needsSetUp())) redirect("/sign-in");
  const { code } = await readQuery(props);
  return (
    <LoneScreen title="Set up Allstop" intro="You will be its first owner, and can invite the others afterwards.">
      <JoinForm path="/v1/setup" code={code} submit="Create the owner">
        {!code && (
          <Field
            label="Set-up code"
            name="code"
            hint="It ends the link that the server printed when it started."
            autoComplete="off"
            required
            {...VERBATIM}
          />
        )}
        <NameField />
        <EmailField />
        <NewPasswordField />
      </JoinForm>
    </LoneScreen>
  );
}
