"use client";

import { api } from "@/app/_ui/api";
import { ErrorBanner } from "@/app/_ui/banner";
import { Spinner } from "@/app/_ui/button";
import { Picker } from "@/app/_ui/field";
import { Row } from "@/app/_ui/list";
import { TimeAgo } from "@/app/_ui/time";
import { Toggle } from "@/app/_ui/toggle";
import { useHydrated } from "@/app/_ui/use-hydrated";
import { useRequest } from "@/app/_ui/use-request";
import { Visible } from "@/app/_ui/visible";
import type { Control, ControlValue } from "@/lib/contracts/controls";
import { EditControlButton } from "./control-form";
import { controlPath } from "./control-request";
import { TypedValue } from "./typed-value";

/** For people who may only look. */
export function ControlValueRow({ control: { name, description, value } }: { control: Control }) {
  return (
    <Row
      title={name}
      detail={<Visible text={description} />}
      trailing={
        <span className="min-w-0 font-semibold">
          <Visible text={typeof value === "boolean" ? (value ? "On" : "Off") : `${value}`} />
        </span>
      }
    />
  );
}

/** A switch or a picker moves only once the server has confirmed. */
export function ControlRow({ control }: { control: Control }) {
  const { name, type, value, options = [], updated_by, updated_at } = control;
  const { run, pending, error } = useRequest();
  const disabled = !useHydrated();
  const save = (read: () => ControlValue, from = value) =>
    run(() => api("PATCH", controlPath(control), { value: read(), from }));
  const choose = (chosen: ControlValue) => pending || save(() => chosen);
  const sentence = <Visible text={control.description} />;

  return (
    <li aria-label={name} aria-busy={pending} className="pt-1">
      {type === "boolean" ? (
        <Toggle
          label={name}
          hint={sentence}
          checked={value === true}
          pending={pending}
          disabled={disabled}
          onChange={() => choose(!value)}
        />
      ) : (
        <div className="flex flex-col gap-2 px-4 pt-2">
          <div>
            <p className="flex items-center justify-between gap-3 font-medium">
              {name}
              {pending && type === "enum" && <Spinner />}
            </p>
            <p className="text-sm text-soft">{sentence}</p>
          </div>
          {type === "enum" ? (
            <Picker
              label={name}
              hideLabel
              options={options.map((option) => ({ value: option, label: option }))}
              value={`${value}`}
              disabled={disabled}
              onChange={(event) => choose(event.target.value)}
            />
          ) : (
            <TypedValue
              key={type}
              draftName={`value.${control.agent ?? ""}/${name}/${type}`}
              {...{ name, value, disabled, pending, save }}
            />
          )}
        </div>
      )}
      <div className="px-4 pt-2 empty:hidden">
        <ErrorBanner message={error} />
      </div>
      <div className="flex flex-wrap items-center justify-between pl-4 text-sm text-soft">
        <p className="min-w-0 flex-1 basis-[10rem] py-2">
          <Visible text={updated_by ?? ""} />, {updated_at && <TimeAgo at={updated_at} />}
        </p>
        <EditControlButton control={control} />
      </div>
    </li>
  );
}
