"use client";

import { Search } from "lucide-react";
import Form from "next/form";
import { useEffect, useRef } from "react";
import { useFormStatus } from "react-dom";
import { Field, type Option, Picker, VERBATIM } from "./field";

interface FiltersProps {
  path: string;
  query: Record<string, string | undefined>;
  /** Without one there is no search. */
  placeholder?: string;
  pickers: { name: string; label: string; options: Option[] }[];
}

const Opening = () => useFormStatus().pending && <span data-opening hidden />;

/** A search and some pickers that write a page's query. */
export function Filters({ path, query, placeholder, pickers }: FiltersProps) {
  const form = useRef<HTMLFormElement>(null);
  const address = JSON.stringify(query);
  // The fields follow the address, also when a link or Back changes it. New fields would lose the focus.
  useEffect(() => {
    const given = JSON.parse(address);
    for (const field of form.current?.querySelectorAll<HTMLInputElement | HTMLSelectElement>("[name]") ?? []) {
      field.value = given[field.name] ?? ("options" in field ? field.options[0]?.value : "");
    }
  }, [address]);

  return (
    <Form
      ref={form}
      action={path}
      prefetch={false}
      replace
      role="search"
      className="-mt-2 flex flex-wrap gap-2 *:flex-1 *:basis-[8.5rem]"
    >
      {placeholder && (
        <div className="basis-full! sm:grow-2 sm:basis-[14rem]!">
          <Field
            {...VERBATIM}
            type="search"
            name="q"
            label="Search"
            hideLabel
            placeholder={placeholder}
            enterKeyHint="search"
            maxLength={200}
            defaultValue={query.q}
            inset={
              <button
                type="submit"
                aria-label="Find"
                className="grid size-12 place-items-center rounded-xl text-soft -outline-offset-2"
              >
                <Search size={20} />
              </button>
            }
          />
        </div>
      )}
      {pickers.map(({ options, ...picker }) => {
        const value = query[picker.name];
        // An address may name more than a picker offers, and a filter that is on must show.
        const unlisted = value && !options.some((option) => option.value === value) ? [{ value, label: value }] : [];
        return (
          <Picker
            key={picker.name}
            {...picker}
            hideLabel
            options={[...options, ...unlisted]}
            defaultValue={value}
            onChange={(event) => event.currentTarget.form?.requestSubmit()}
          />
        );
      })}
      <Opening />
    </Form>
  );
}
