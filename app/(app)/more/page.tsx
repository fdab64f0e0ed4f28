import { List, Row, Section } from "@/app/_ui/list";
import { Panes } from "@/app/_ui/panes";
import { Screen } from "@/app/_ui/screen";
import { Visible } from "@/app/_ui/visible";
import { may } from "@/lib/contracts/roles";
import { signedIn } from "@/lib/http/page-session";
import { AccountRows } from "./account-rows";
import { MENU } from "./menu";

export const metadata = { title: "More" };

export default async function MorePage() {
  const me = await signedIn();
  const sections = Object.entries(MENU).map(([title, rows]) => {
    const open = rows.filter(({ right }) => may(me.role, right));
    return (
      open.length > 0 && (
        <Section key={title} title={title}>
          <List>
            {open.map(({ right: _, ...row }) => (
              <Row key={row.href} {...row} />
            ))}
          </List>
        </Section>
      )
    );
  });
  return (
    <Screen
      title="More"
      subtitle={
        <>
          <Visible text={me.name} /> · <Visible text={me.email} /> · {me.withheldRole ?? me.role}
        </>
      }
    >
      <Panes
        first={sections.slice(0, -1)}
        second={
          <>
            {sections.at(-1)}
            <AccountRows email={me.email} />
          </>
        }
      />
    </Screen>
  );
}
