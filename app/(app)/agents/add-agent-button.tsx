"use client";

import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { api } from "@/app/_ui/api";
import { Field, VERBATIM } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import { SheetButton } from "@/app/_ui/sheet";
import { setFreshKey } from "./fresh-keys";
import { splitTags, TagsField } from "./tags-field";

export function AddAgentButton() {
  const router = useRouter();

  async function add({ slug: name, tags }: Record<string, string>) {
    const { slug, key } = await api<{ slug: string; key: string }>("POST", "/v1/agents", {
      slug: name,
      tags: splitTags(tags),
    });
    setFreshKey(slug, key);
    router.push(`/agents/${slug}`);
  }

  return (
    <SheetButton
      variant="primary"
      size="small"
      label={
        <>
          <Plus size={18} /> Add an agent
        </>
      }
      title="Add an agent"
      draft={{ name: "new-agent" }}
    >
      {() => (
        <Form submit="Add and show its key" onSubmit={add} refresh={false}>
          <Field
            label="Name"
            name="slug"
            placeholder="price-bot"
            required
            maxLength={64}
            autoComplete="off"
            {...VERBATIM}
          />
          <TagsField />
        </Form>
      )}
    </SheetButton>
  );
}
