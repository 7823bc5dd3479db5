import { Button, Group, Stack, Text, Title } from "@mantine/core";
import { Download, Printer } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useParams } from "react-router";
import { Loaded } from "../app/Loaded";
import { Page } from "../app/Page";
import { useClass, type Classroom } from "../classrooms/classes";
import { currentLanguage } from "../i18n/language";
import { Tally } from "./Entries";
import { Review } from "./Review";
import type { Entry, Source } from "./roster";
import { SourcePicker } from "./SourcePicker";

export function RosterPage() {
  const classroom = useClass(Number(useParams().id));
  return <Loaded query={classroom}>{(found) => <Steps key={found.id} classroom={found} />}</Loaded>;
}

function Steps({ classroom }: { classroom: Classroom }) {
  const { t } = useTranslation();
  const [source, setSource] = useState<Source>();
  const [imported, setImported] = useState<Entry[]>();
  return (
    <Page
      title={t("roster.title")}
      lead={!imported && t("roster.lead")}
      back={{ to: `/classes/${classroom.id}/students`, label: classroom.name }}
    >
      {imported ? (
        <Imported classroom={classroom} students={imported} />
      ) : source ? (
        <Review
          classroom={classroom}
          source={source}
          onImported={setImported}
          onCancel={() => setSource(undefined)}
        />
      ) : (
        <>
          <SourcePicker onPick={(file) => setSource({ key: Date.now(), file })} />
          {classroom.student_count > 0 && <Export classroom={classroom} />}
        </>
      )}
    </Page>
  );
}

function Imported({ classroom, students }: { classroom: Classroom; students: Entry[] }) {
  const { t } = useTranslation();
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  const needSlips = students.some(({ admission }) => admission === "created");
  return (
    <Stack>
      <Title order={2} ref={heading} tabIndex={-1}>
        {t("roster.done.title")}
      </Title>
      <Tally students={students} />
      {needSlips && <Text>{t("roster.done.advice")}</Text>}
      <Group>
        {needSlips && (
          <Button
            component={Link}
            to={`/classes/${classroom.id}/slips`}
            size="md"
            leftSection={<Printer size={18} />}
          >
            {t("roster.done.slips")}
          </Button>
        )}
        <Button
          component={Link}
          to={`/classes/${classroom.id}/students`}
          size="md"
          variant="default"
        >
          {t("roster.done.students")}
        </Button>
      </Group>
    </Stack>
  );
}

function Export({ classroom }: { classroom: Classroom }) {
  const { t } = useTranslation();
  return (
    <Stack gap="xs" mt="md">
      <Title order={2}>{t("roster.export.title")}</Title>
      <Text c="dimmed">{t("roster.export.advice")}</Text>
      <Group>
        {(["xlsx", "csv"] as const).map((suffix) => (
          <Button
            key={suffix}
            component="a"
            href={`/api/classes/${classroom.id}/roster/file/${suffix}?language=${currentLanguage()}`}
            download
            variant="default"
            leftSection={<Download size={18} />}
          >
            {t(`roster.export.${suffix}`)}
          </Button>
        ))}
      </Group>
    </Stack>
  );
}
