import { Alert, Button, Group, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { Loaded } from "../app/Loaded";
import { Panel } from "../app/Panel";
import { Section } from "../app/Section";
import type { Assignment } from "../assignments/assignments";
import { useSections } from "./requests";
import { SectionReport } from "./SectionReport";
import { VirtualChoir } from "./VirtualChoir";

export function Results({ assignment }: { assignment: Assignment }) {
  const { t } = useTranslation();
  return (
    <Loaded query={useSections(assignment.id)}>
      {({ sections, unplaced }) => (
        <>
          {unplaced > 0 && (
            <Alert color="yellow" role="note">
              <Group justify="space-between">
                {t("choir.results.unplaced", { count: unplaced })}
                <Button component={Link} to={`/classes/${assignment.classroom.id}/voices`}>
                  {t("choir.results.place")}
                </Button>
              </Group>
            </Alert>
          )}
          {sections.length === 0 ? (
            <Panel title={t("choir.results.title")}>
              <Text c="dimmed">{t("choir.results.empty")}</Text>
            </Panel>
          ) : (
            <>
              <Section title={t("choir.results.title")}>
                {sections.map((section) => (
                  <SectionReport
                    key={[section.voice, section.part, section.line].join()}
                    {...{ assignment, section }}
                  />
                ))}
              </Section>
              <VirtualChoir assignment={assignment.id} />
            </>
          )}
        </>
      )}
    </Loaded>
  );
}
