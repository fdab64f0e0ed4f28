import { KeyRound, Pause, Smartphone } from "lucide-react";
import { Badge } from "@/app/_ui/badge";
import { ConfirmButton } from "@/app/_ui/confirm-button";
import { List, Row } from "@/app/_ui/list";
import { ClockTime, TimeAgo } from "@/app/_ui/time";
import { Visible } from "@/app/_ui/visible";
import type { Credential } from "@/lib/contracts/people";

const KINDS = {
  device: { icon: Smartphone, effect: "It is signed out at once, and gets no more alerts." },
  personal_token: { icon: KeyRound, effect: "Whatever uses this token is refused from now on." },
  pause_token: { icon: Pause, effect: "Its link, and whatever uses it, can no longer pause." },
};

function CredentialRow({ id, kind, name, current, created_at, last_used_at }: Credential) {
  return (
    <Row
      icon={KINDS[kind].icon}
      title={<Visible text={name} />}
      detail={
        <>
          Added <ClockTime at={created_at} />
          {!current && (
            <p>
              {last_used_at ? (
                <>
                  Used <TimeAgo at={last_used_at} />
                </>
              ) : (
                "Never used"
              )}
            </p>
          )}
        </>
      }
      trailing={
        current ? (
          <Badge label="This device" tone="info" />
        ) : (
          <ConfirmButton
            size="small"
            label="Revoke…"
            aria-label={`Revoke ${name}…`}
            title={
              <>
                Revoke <Visible text={name} />?
              </>
            }
            description={KINDS[kind].effect}
            confirm="Revoke"
            request={["DELETE", `/v1/credentials/${id}`]}
          />
        )
      }
    />
  );
}

export const CredentialList = ({ credentials }: { credentials: Credential[] }) => (
  <List>
    {credentials.map((credential) => (
      <CredentialRow key={credential.id} {...credential} />
    ))}
  </List>
);
