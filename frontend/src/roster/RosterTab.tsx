import { Button, Group, Stack, Text } from "@mantine/core";
import { Printer } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { Section } from "../app/Section";
import { TableDownload } from "../app/TableDownload";
import { useClassroom, useMembers } from "../classrooms/classes";
import { SlipsDialog } from "../classrooms/Slips";
import { Tally } from "./Entries";
import { Review } from "./Review";
import type { Entry, Source } from "./roster";
import { SourcePicker } from "./SourcePicker";
import { StepHeading } from "./StepHeading";

export function RosterTab() {
  const { t } = useTranslation();
  const { archived, student_count: studentCount } = useClassroom();
  const [source, setSource] = useState<Source>();
  const [imported, setImported] = useState<Entry[]>();
  if (imported) return <Imported students={imported} />;
  if (source)
    return (
      <Review source={source} onImported={setImported} onCancel={() => setSource(undefined)} />
    );
  return (
    <>
      {!archived && (
        <Section title={t("roster.title")} lead={t("roster.lead")}>
          <SourcePicker onPick={(file) => setSource({ key: Date.now(), file })} />
        </Section>
      )}
      {(archived || studentCount > 0) && <Export />}
    </>
  );
}

function Imported({ students }: { students: Entry[] }) {
  const { t } = useTranslation();
  const { id } = useClassroom();
  const [printing, setPrinting] = useState(false);
  const members = useMembers(id);
  // Only for the new accounts, since a second slip would cancel one that was handed out earlier.
  const logins = new Set(
    students.filter(({ admission }) => admission === "created").map(({ login }) => login),
  );
  const newcomers = members.data?.filter(({ username }) => logins.has(username));
  return (
    <Stack>
      <StepHeading>{t("roster.done.title")}</StepHeading>
      <Tally students={students} />
      {logins.size > 0 && <Text>{t("roster.done.advice")}</Text>}
      <Group>
        {logins.size > 0 && (
          <Button
            size="md"
            leftSection={<Printer size={18} />}
            loading={members.isFetching}
            onClick={() => setPrinting(true)}
          >
            {t("roster.done.slips")}
          </Button>
        )}
        <Button component={Link} to={`/classes/${id}/students`} size="md" variant="default">
          {t("roster.done.students")}
        </Button>
      </Group>
      {printing && newcomers && (
        <SlipsDialog students={newcomers} onClose={() => setPrinting(false)} />
      )}
    </Stack>
  );
}

function Export() {
  const { t } = useTranslation();
  const { id } = useClassroom();
  return (
    <Section title={t("roster.export.title")} lead={t("roster.export.advice")}>
      <TableDownload path={`/api/classes/${id}/roster`} />
    </Section>
  );
}
