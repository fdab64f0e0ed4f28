import { redirect } from "next/navigation";
import { CodeField, EmailField, PasswordField } from "@/app/_session/fields";
import { ButtonLink } from "@/app/_ui/button-link";
import { LoneScreen } from "@/app/_ui/lone-screen";
import { type QueryProps, readQuery, withQuery } from "@/app/_ui/query";
import { Segments } from "@/app/_ui/segments";
import { needsSetUp } from "@/lib/features/people/set-up";
import { maybeSignedIn } from "@/lib/http/page-session";
import { returnPath } from "./return-path";
import { SignInForm } from "./sign-in-form";

export const metadata = { title: "Sign in" };

export default async function SignInPage(props: QueryProps) {
  const { code, next, by } = await readQuery(props);
  if (await maybeSignedIn()) redirect(returnPath(next));
  if (await needsSetUp()) redirect("/setup");

  const isPairing = Boolean(code) || by === "pairing";
  return (
    <LoneScreen title="Sign in">
      <Segments
        name="Ways to sign in"
        links={{
          Password: withQuery("/sign-in", { next }),
          "Pairing code": withQuery("/sign-in", { by: "pairing", next }),
        }}
        current={isPairing ? "Pairing code" : "Password"}
      />
      {isPairing ? (
        // A link only fills the code in: opening someone else's must not sign this device in as them.
        <SignInForm key="pairing" provider="pairing" next={returnPath(next)}>
          <CodeField
            label="Pairing code"
            defaultValue={code}
            hint="On a device that is signed in: More, Devices, Pair a device."
            autoCapitalize="characters"
          />
        </SignInForm>
      ) : (
        <>
          <SignInForm provider="password" next={returnPath(next)}>
            <EmailField />
            <PasswordField />
          </SignInForm>
          <ButtonLink href="/reset-password" variant="quiet" className="-mt-3">
            Lost your password or phone?
          </ButtonLink>
        </>
      )}
    </LoneScreen>
  );
}
