import { Badge } from "@/app/_ui/badge";
import { ConfirmButton } from "@/app/_ui/confirm-button";
import { List, Row, Section } from "@/app/_ui/list";
import { Screen } from "@/app/_ui/screen";
import { TimeLeft } from "@/app/_ui/time";
import { Visible } from "@/app/_ui/visible";
import { capitalized } from "@/app/_ui/words";
import type { Invite } from "@/lib/contracts/people";
import { may } from "@/lib/contracts/roles";
import { listInvites } from "@/lib/features/people/list-invites";
import { listPeople } from "@/lib/features/people/list-people";
import { signedIn } from "@/lib/http/page-session";
import { BACK_TO_MORE } from "../back";
import { InviteButton } from "./invite-button";
import { rolesToGive } from "./roles-to-give";

export const metadata = { title: "People" };

function InviteRow({ invite, mayWithdraw }: { invite: Invite; mayWithdraw: boolean }) {
  return (
    <Row
      title={<Visible text={invite.email} />}
      detail={
        <>
          {capitalized(invite.role)} · <TimeLeft at={invite.expires_at} />
        </>
      }
      trailing={
        mayWithdraw && (
          <ConfirmButton
            size="small"
            label="Withdraw…"
            aria-label={`Withdraw the invite of ${invite.email}…`}
            title={`Withdraw the invite of ${invite.email}?`}
            description="Its link stops working."
            confirm="Withdraw"
            request={["DELETE", `/v1/invites/${invite.id}`]}
          />
        )
      }
    />
  );
}

export default async function PeoplePage() {
  const me = await signedIn();
  const manages = may(me.role, "manage_people");
  const [people, invites] = await Promise.all([listPeople(me, {}), manages ? listInvites(me, {}) : { items: [] }]);
  const roles = rolesToGive(me);
  return (
    <Screen title="People" back={BACK_TO_MORE} action={manages && <InviteButton roles={roles} />}>
      <List>
        {people.items
          .toSorted((a, b) => a.name.localeCompare(b.name))
          .map(({ id, name, email, role, two_step }) => (
            <Row
              key={id}
              href={roles.includes(role) ? `/more/people/${id}` : undefined}
              title={
                <>
                  <Visible text={name} />
                  {id === me.id && <span className="font-normal text-soft"> (you)</span>}
                </>
              }
              detail={<Visible text={two_step ? `${email} · two-step` : email} />}
              trailing={<Badge label={capitalized(role)} />}
            />
          ))}
      </List>
      {invites.items.length > 0 && (
        <Section title="Invited" footer="If a link is lost, invite the same address again.">
          <List>
            {invites.items.map((invite) => (
              <InviteRow key={invite.id} invite={invite} mayWithdraw={roles.includes(invite.role)} />
            ))}
          </List>
        </Section>
      )}
    </Screen>
  );
}
