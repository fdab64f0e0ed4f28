"use client";

import { useState } from "react";
import { api } from "@/app/_ui/api";
import { CopyField } from "@/app/_ui/copy-field";
import { Form } from "@/app/_ui/form";

export function CallbackSecret({ slug }: { slug: string }) {
  const [secret, setSecret] = useState<string>();
  if (secret) return <CopyField label="Callback secret" value={secret} />;
  const show = async () =>
    setSecret((await api<{ secret: string }>("GET", `/v1/agents/${slug}/callback-secret`)).secret);
  return <Form submit="Show the secret" onSubmit={show} refresh={false} />;
}
