import { Anchor, Badge, Button, EmptyState, Group, Paper, Stack } from "@mantine/core";
import { Check, Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { nameOf } from "../accounts/session";
import { DeleteButton } from "../app/DeleteButton";
import { Loaded } from "../app/Loaded";
import { Section } from "../app/Section";
import { useStrayFocus } from "../app/useStrayFocus";
import { NumberTable } from "../charts/Numbers";
import { useClassroom } from "../classrooms/classes";
import { RoundForm } from "./RoundForm";
import { deleteRound, useRotation, type Rotation } from "./rounds";

export function RoundsTab() {
  const { t } = useTranslation();
  const query = useRotation(useClassroom().id);
  return (
    <Section title={t("conducting.rounds.title")} lead={t("conducting.rounds.lead")}>
      <Loaded query={query}>{(found) => <Rounds rotation={found} />}</Loaded>
    </Section>
  );
}

function Rounds({ rotation }: { rotation: Rotation }) {
  const { t } = useTranslation();
  const { id, archived } = useClassroom();
  const [isSetting, setSetting] = useState(false);
  const button = useStrayFocus(isSetting);
  const last = rotation.rounds.at(-1);
  if (rotation.students.length < 2) {
    return (
      <EmptyState py="lg" description={t("conducting.rounds.tooFew")}>
        <Button component={Link} to="../students">
          {t("gradebook.addStudents")}
        </Button>
      </EmptyState>
    );
  }
  return (
    <Stack>
      {isSetting ? (
        <RoundForm classroom={id} rotation={rotation} onClose={() => setSetting(false)} />
      ) : (
        <>
          {!archived && (
            <Button
              ref={button}
              w="fit-content"
              leftSection={<Plus size={16} />}
              onClick={() => setSetting(true)}
            >
              {t(last ? "conducting.rounds.next" : "conducting.rounds.first")}
            </Button>
          )}
          {last && <Roles rotation={rotation} />}
          {last && !archived && (
            <DeleteButton
              title={t("conducting.rounds.delete", { number: String(last.number) })}
              warning={t("conducting.rounds.deleteWarning")}
              onDelete={() => deleteRound(id, last.number)}
            />
          )}
        </>
      )}
    </Stack>
  );
}

/** The latest round first, so that a phone shows it without scrolling. */
function Roles({ rotation: { rounds, students } }: { rotation: Rotation }) {
  const { t } = useTranslation();
  const rows = students.map((student) => {
    const cells = student.turns.map((turn, index) => {
      if (!turn) return null;
      const isIn = turn.status === "to_mark" || turn.status === "marked";
      return (
        <Anchor key={index} component={Link} to={`/assignments/${rounds[index]?.[turn.role]}`}>
          <Badge
            component="span"
            variant={turn.role === "conducting" ? "filled" : "default"}
            style={{ cursor: "inherit", minWidth: "max-content" }}
            rightSection={isIn && <Check size={12} aria-label={t("conducting.rounds.handedIn")} />}
          >
            {t(`conducting.rounds.${turn.role}`)}
          </Badge>
        </Anchor>
      );
    });
    const times = student.turns.filter((turn) => turn?.role === "conducting").length;
    return [nameOf(student), ...cells.reverse(), times];
  });
  const numbers = rounds.map(({ number }) =>
    t("conducting.rounds.round", { number: String(number) }),
  );
  return (
    <Paper withBorder p="sm">
      <NumberTable
        label={t("conducting.rounds.title")}
        head={[t("conducting.rounds.queue"), ...numbers.reverse(), t("conducting.rounds.times")]}
        rows={rows}
      />
      <Group gap={4} mt="xs" c="dimmed" fz="sm">
        <Check size={14} /> {t("conducting.rounds.handedIn")}
      </Group>
    </Paper>
  );
}
