import { Button, EmptyState } from "@mantine/core";
import { ListChecks } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useNavigate } from "react-router";
import { TEACHING, useUser } from "../accounts/session";
import { api } from "../api/client";
import { Loaded } from "../app/Loaded";
import { Page } from "../app/Page";
import { Row, Rows } from "../app/Rows";
import { Section } from "../app/Section";
import { useCountToMark } from "../assignments/assignments";
import { formatDay } from "../i18n/format";
import { BlindLink } from "../marking/BlindLink";
import { ActionButton } from "./Action";
import {
  at,
  changing,
  teachersOf,
  useClasses,
  useTerms,
  type Classroom,
  type Term,
} from "./classes";
import { TermDialog } from "./ClassForm";
import { EditButton } from "./EditButton";
import { JoinedClasses } from "./JoinedClasses";
import { NewClassButton } from "./NewClassButton";

export function ClassesPage() {
  return TEACHING.includes(useUser().role) ? <TaughtClasses /> : <JoinedClasses />;
}

function TaughtClasses() {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { data: toMark = 0 } = useCountToMark();
  return (
    <Page
      title={t("app.sections.classes")}
      actions={<NewClassButton onCreated={({ id }) => navigate(`/classes/${id}/students`)} />}
    >
      <BlindLink />
      {toMark > 0 && (
        <Button
          component={Link}
          to="/marking"
          variant="light"
          w={{ sm: "fit-content" }}
          leftSection={<ListChecks size={16} />}
        >
          {t("assignments.mark", { count: toMark })}
        </Button>
      )}
      <Loaded query={useClasses()}>{(all) => <ByTerm all={all} />}</Loaded>
    </Page>
  );
}

function ByTerm({ all }: { all: Classroom[] }) {
  const { t } = useTranslation();
  const terms = useTerms().data ?? [];
  const seesAll = useUser().role === "administrator";
  const open = all.filter(({ archived }) => !archived);
  if (all.length > 0 && terms.length === 0 && open.length === all.length)
    return <ClassRows label={t("app.sections.classes")} classes={all} />;
  const rest = [
    { title: t("classrooms.terms.none"), classes: open.filter(({ term }) => !term) },
    { title: t("classrooms.archived"), classes: all.filter(({ archived }) => archived) },
  ];
  return (
    <>
      {all.length === 0 && <EmptyState py="lg" description={t("classrooms.list.empty")} />}
      {terms.map((term) => {
        const classes = open.filter((classroom) => classroom.term?.id === term.id);
        // Only an administrator can tell that nobody uses a term.
        const unused = seesAll && !all.some((classroom) => classroom.term?.id === term.id);
        return (
          (classes.length > 0 || unused) && (
            <TermSection key={term.id} term={term} classes={classes} />
          )
        );
      })}
      {rest.map(
        ({ title, classes }) =>
          classes.length > 0 && (
            <Section key={title} title={title}>
              <ClassRows label={title} classes={classes} />
            </Section>
          ),
      )}
    </>
  );
}

function TermSection({ term, classes }: { term: Term; classes: Classroom[] }) {
  const { t, i18n } = useTranslation();
  const [editing, setEditing] = useState(false);
  return (
    <Section
      title={term.name}
      lead={[term.starts_on, term.ends_on].map((day) => formatDay(day, i18n.language)).join(" – ")}
      action={<EditButton name={term.name} onClick={() => setEditing(true)} />}
    >
      {classes.length > 0 ? (
        <ClassRows label={term.name} classes={classes} />
      ) : (
        <ActionButton
          w="fit-content"
          action={() => changing(api.DELETE("/api/terms/{id}", { params: at(term) }))}
        >
          {t("classrooms.terms.delete")}
        </ActionButton>
      )}
      {editing && <TermDialog term={term} onClose={() => setEditing(false)} />}
    </Section>
  );
}

function ClassRows({ label, classes }: { label: string; classes: Classroom[] }) {
  const { t } = useTranslation();
  const ownFirst = classes.toSorted((a, b) => Number(b.teaching) - Number(a.teaching));
  return (
    <Rows label={label}>
      {ownFirst.map((classroom) => (
        <Row
          key={classroom.id}
          to={`/classes/${classroom.id}`}
          title={classroom.name}
          detail={[
            t("classrooms.studentCount", { count: classroom.student_count }),
            ...(classroom.archived && classroom.term ? [classroom.term.name] : []),
            teachersOf(classroom),
          ].join(" · ")}
        />
      ))}
    </Rows>
  );
}
