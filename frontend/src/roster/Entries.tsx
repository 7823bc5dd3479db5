import { Badge, Group, Pagination, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Row, Rows } from "../app/Rows";
import { changesNothing, type Admission, type Entry } from "./roster";

const PAGE_SIZE = 100;
const COLOURS: Record<Admission, string | undefined> = {
  created: undefined,
  added: undefined,
  restored: undefined,
  invited: "indigo",
  already_in: "gray",
  already_invited: "gray",
};

function Outcome({ admission, count }: { admission: Admission; count?: number }) {
  const { t } = useTranslation();
  return (
    <Badge variant="light" tt="none" size={count ? "lg" : "md"} color={COLOURS[admission]}>
      {t(`roster.admission.${admission}`)}
      {count && ` · ${count}`}
    </Badge>
  );
}

/** How many students there are of each kind. */
export function Tally({ students }: { students: Entry[] }) {
  const { t } = useTranslation();
  const counts = (Object.keys(COLOURS) as Admission[]).map((admission) => ({
    admission,
    count: students.filter((student) => student.admission === admission).length,
  }));
  return (
    <Stack gap="xs" role="status">
      <Group gap="xs">
        {counts.map((each) => each.count > 0 && <Outcome key={each.admission} {...each} />)}
      </Group>
      {students.some(({ admission }) => admission === "invited") && (
        <Text size="sm" c="dimmed">
          {t("roster.whyInvited")}
        </Text>
      )}
    </Stack>
  );
}

/** Those for whom something changes come first. */
export function Entries({ students }: { students: Entry[] }) {
  const { t } = useTranslation();
  const [page, setPage] = useState(1);
  const ordered = [
    ...students.filter((student) => !changesNothing(student)),
    ...students.filter(changesNothing),
  ];
  return (
    <>
      <Rows label={t("roster.students")}>
        {ordered.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((student) => (
          <Row
            key={student.login}
            title={student.name}
            detail={[...new Set([student.login, student.email])].filter(Boolean).join(" · ")}
            after={<Outcome admission={student.admission} />}
          />
        ))}
      </Rows>
      <Pagination
        total={Math.ceil(students.length / PAGE_SIZE)}
        value={page}
        onChange={setPage}
        withControls={false}
        hideWithOnePage
      />
    </>
  );
}
