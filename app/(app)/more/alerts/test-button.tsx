"use client";

import { api } from "@/app/_ui/api";
import { Form } from "@/app/_ui/form";

export const TestButton = () => (
  <Form
    submit="Send a test alert"
    variant="secondary"
    success="A test is on its way. Tap it on each device."
    onSubmit={() => api("POST", "/v1/push/test")}
  />
);
