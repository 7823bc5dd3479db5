import { Button, Group, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { FileUp, ListChecks } from "lucide-react";
import { Suspense } from "react";
import { useTranslation } from "react-i18next";
import { Link, useParams } from "react-router";
import { Loaded } from "../app/Loaded";
import { Page } from "../app/Page";
import { HeatMap } from "../gradebook/HeatMap";
import { Agreement } from "./Agreement";
import { AssignmentMenu } from "./AssignmentMenu";
import { assignmentQuery, useStandings, type Assignment } from "./assignments";
import { KINDS } from "./kinds";
import { MusicFacts } from "./MusicFacts";
import { Standings } from "./Standings";
import { useFacts } from "./useFacts";

export function AssignmentPage() {
  const query = useQuery(assignmentQuery(Number(useParams().id)));
  return <Loaded query={query}>{(found) => <Overview key={found.id} assignment={found} />}</Loaded>;
}

function Overview({ assignment }: { assignment: Assignment }) {
  const { t } = useTranslation();
  const { id, classroom, to_mark: count } = assignment;
  const { byRubric, fullScore, unrecorded, Facts, Results } = KINDS[assignment.kind];
  const standings = useStandings(id);
  const withWork = standings.data?.filter(({ work }) => work).length ?? 0;
  return (
    <Page
      title={assignment.title}
      lead={useFacts(assignment)}
      back={{ to: `/classes/${classroom.id}`, label: classroom.name }}
      actions={<AssignmentMenu assignment={assignment} withWork={withWork} />}
    >
      {assignment.version && <MusicFacts assignment={assignment} version={assignment.version} />}
      <Suspense>{Facts && <Facts assignment={assignment} />}</Suspense>
      {assignment.instructions && (
        <Text lineClamp={3} style={{ whiteSpace: "pre-line" }}>
          {assignment.instructions}
        </Text>
      )}
      <Group gap="xs">
        {count > 0 && (
          <Button
            component={Link}
            to={`/marking?assignment=${id}`}
            leftSection={<ListChecks size={16} />}
          >
            {t("assignments.mark", { count })}
          </Button>
        )}
        {!unrecorded && (
          <Button component={Link} to="upload" variant="default" leftSection={<FileUp size={16} />}>
            {t("assignments.bulk.title")}
          </Button>
        )}
      </Group>
      <Agreement scope={{ assignment: id }} />
      <Suspense>{Results && <Results assignment={assignment} />}</Suspense>
      {assignment.version && !byRubric && !fullScore && !Results && assignment.submitted > 0 && (
        <HeatMap assignment={assignment} version={assignment.version.id} />
      )}
      <Loaded query={standings}>
        {(found) => <Standings assignment={assignment} standings={found} />}
      </Loaded>
    </Page>
  );
}
