import type { ComponentProps, ReactNode } from "react";
import type { z } from "zod";
import { api } from "@/app/_ui/api";
import { Form } from "@/app/_ui/form";
import { SheetRow } from "@/app/_ui/sheet-row";
import type { settingsChange } from "@/lib/contracts/settings";

type SettingRowProps = Omit<ComponentProps<typeof SheetRow>, "children"> & {
  /** Turns the form's fields into the settings that they change. */
  read: (fields: Record<string, string>) => z.input<typeof settingsChange>;
  children: ReactNode;
};

/** Each row saves only its own settings, so that two people do not undo each other's changes. */
export const SettingRow = ({ read, children, ...row }: SettingRowProps) => (
  <SheetRow {...row}>
    {(close) => (
      <Form submit="Save" onSubmit={(fields) => api("PATCH", "/v1/settings", read(fields))} onDone={close}>
        {children}
      </Form>
    )}
  </SheetRow>
);
