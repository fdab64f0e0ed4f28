import { Form } from "@/app/_ui/form";
import { ReasonField } from "@/app/_ui/reason-field";

const REASONS = ["Wrong details", "Too risky", "Not now", "Ask me first", "Already done"];

interface DenyFormProps {
  submit: string;
  deny: (reason?: string) => Promise<unknown>;
  onDone: () => void;
}

export const DenyForm = ({ submit, deny, onDone }: DenyFormProps) => (
  <Form submit={submit} variant="danger" onSubmit={({ reason }) => deny(reason)} onDone={onDone}>
    <ReasonField choices={REASONS} required={false} />
  </Form>
);
