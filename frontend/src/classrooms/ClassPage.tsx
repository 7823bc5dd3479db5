import { Alert } from "@mantine/core";
import { Archive } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Navigate, Outlet, useMatch, useParams } from "react-router";
import { Loaded } from "../app/Loaded";
import { Page } from "../app/Page";
import { TabLinks } from "../app/TabLinks";
import { teachersOf, useClass, type Classroom } from "./classes";

/** `work` marks those that an administrator who does not teach the class may not see. */
const TABS = [
  { name: "assignments", path: "", work: true, holds: ["rounds"] },
  { name: "students", path: "students", work: false, holds: ["roster", "voices"] },
  { name: "gradebook", path: "gradebook", work: true },
  { name: "settings", path: "settings", work: false },
] as const;

/** The frame around a class's tabs, which are child routes and call `useClassroom`. */
export function ClassPage() {
  const classroom = useClass(Number(useParams().id));
  return <Loaded query={classroom}>{(found) => <Frame key={found.id} classroom={found} />}</Loaded>;
}

function Frame({ classroom }: { classroom: Classroom }) {
  const { t } = useTranslation();
  const open = useMatch("/classes/:id/:tab?")?.params.tab ?? "";
  const tabs = TABS.filter(({ work }) => classroom.teaching || !work);
  if (!classroom.teaching && TABS.some(({ path, work }) => work && path === open))
    return <Navigate to="students" replace />;
  return (
    <Page
      title={classroom.name}
      lead={[classroom.term?.name, teachersOf(classroom)].filter(Boolean).join(" · ")}
      back={{ to: "/classes", label: t("app.sections.classes") }}
    >
      <TabLinks
        label={classroom.name}
        tabs={tabs.map((tab) => ({ ...tab, label: t(`classrooms.tabs.${tab.name}`) }))}
      />
      {classroom.archived && (
        <Alert color="gray" role="note" icon={<Archive />}>
          {t("classrooms.archivedNote")}
        </Alert>
      )}
      <Outlet context={classroom} />
    </Page>
  );
}
