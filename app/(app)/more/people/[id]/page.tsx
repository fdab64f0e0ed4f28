import { notFound } from "next/navigation";
import { Section } from "@/app/_ui/list";
import { Screen } from "@/app/_ui/screen";
import { Visible } from "@/app/_ui/visible";
import { listCredentials } from "@/lib/features/people/list-credentials";
import { listPeople } from "@/lib/features/people/list-people";
import { signedIn } from "@/lib/http/page-session";
import { CredentialList } from "../../_credentials/credential-list";
import { rolesToGive } from "../roles-to-give";
import { PersonRows } from "./person-rows";

export const metadata = { title: "Person" };

export default async function PersonPage({ params }: { params: Promise<{ id: string }> }) {
  const [me, { id }] = await Promise.all([signedIn(), params]);
  const roles = rolesToGive(me);
  const person =
    (await listPeople(me, {})).items.find((each) => each.id === id && roles.includes(each.role)) ?? notFound();
  const { items } = await listCredentials(me, { person: id });
  return (
    <Screen
      title={<Visible text={person.name} />}
      subtitle={<Visible text={person.email} />}
      back={{ href: "/more/people", label: "People" }}
    >
      <PersonRows person={person} roles={roles} isMe={id === me.id} />
      {items.length > 0 && (
        <Section title="Devices and tokens">
          <CredentialList credentials={items} />
        </Section>
      )}
    </Screen>
  );
}
