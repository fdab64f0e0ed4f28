import { NewPasswordField } from "@/app/_session/fields";
import { ButtonLink } from "@/app/_ui/button-link";
import { CopyField } from "@/app/_ui/copy-field";
import { LoneScreen } from "@/app/_ui/lone-screen";
import { type QueryProps, readQuery } from "@/app/_ui/query";
import { JoinForm } from "../join-form";

export const metadata = { title: "New password" };

export default async function ResetPasswordPage(props: QueryProps) {
  const { code } = await readQuery(props);
  if (!code) {
    return (
      <LoneScreen
        title="Lost your password or phone?"
        intro="Whoever runs the server can print a link for you, with this command in Allstop’s folder."
      >
        <CopyField label="Command" value="npm run reset-password -- YOUR_EMAIL" />
        <p className="text-soft">
          Without your authenticator app, sign in with a recovery code. With none left, ask an owner or admin to reset
          your two-step sign-in under People, or use this command.
        </p>
        <CopyField label="For a lost phone" value="npm run reset-password -- YOUR_EMAIL --lost-phone" />
        <ButtonLink href="/sign-in" variant="quiet">
          Back to sign-in
        </ButtonLink>
      </LoneScreen>
    );
  }
  return (
    <LoneScreen title="Choose a new password" intro="This signs you out on every other device.">
      <JoinForm path="/v1/password/reset" code={code} submit="Save and sign in">
        <NewPasswordField label="New password" />
      </JoinForm>
    </LoneScreen>
  );
}
