"use client";

import { Lock, LogOut } from "lucide-react";
import { NewPasswordField, PasswordField } from "@/app/_session/fields";
import { signOut } from "@/app/_session/session";
import { api } from "@/app/_ui/api";
import { Form } from "@/app/_ui/form";
import { List } from "@/app/_ui/list";
import { SheetRow } from "@/app/_ui/sheet-row";

async function changePassword({ current_password, password }: Record<string, string>, form: HTMLFormElement) {
  await api("POST", "/v1/password", { current_password, password });
  form.reset();
}

export const AccountRows = ({ email }: { email: string }) => (
  <List>
    <SheetRow
      icon={Lock}
      title="Change your password"
      description="Your other devices are signed out. Your tokens keep working."
    >
      {() => (
        <Form submit="Change password" success="Your password is changed" onSubmit={changePassword}>
          {/* Tells a password manager whose password this is. */}
          <input hidden readOnly autoComplete="username" value={email} />
          <PasswordField label="Present password" name="current_password" />
          <NewPasswordField label="New password" />
        </Form>
      )}
    </SheetRow>
    <SheetRow
      icon={LogOut}
      tone="danger"
      title="Sign out"
      description="This device gets no more alerts, and cannot pause until you sign in again."
    >
      {() => <Form submit="Sign out" variant="danger" onSubmit={signOut} refresh={false} />}
    </SheetRow>
  </List>
);
