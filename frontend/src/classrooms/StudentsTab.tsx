import { Button, SimpleGrid } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { FileSpreadsheet, Printer, QrCode, UserPlus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { nameOf, useUser } from "../accounts/session";
import { api, bodyOf } from "../api/client";
import { Loaded } from "../app/Loaded";
import { Row, Rows } from "../app/Rows";
import { Section } from "../app/Section";
import { ActionButton } from "./Action";
import { at, changing, useClassroom, useMembers, type Member } from "./classes";
import { Groups } from "./Groups";
import { SlipsDialog } from "./Slips";
import { AddStudentDialog } from "./StudentDialogs";
import { StudentList } from "./StudentList";

export function StudentsTab() {
  const { t } = useTranslation();
  const { id, archived, teaching } = useClassroom();
  return (
    <Loaded query={useMembers(id)}>
      {(members) => {
        const present = members.filter(({ standing }) => standing === "active");
        return (
          <>
            <WaysIn students={present} />
            <StudentList students={present} />
            {!archived && <Invited />}
            <Groups students={present} />
            {teaching && present.length > 0 && (
              <Section
                title={t("choir.placing.title")}
                lead={t("choir.placing.lead")}
                action={
                  <Button component={Link} to={`/classes/${id}/voices`} variant="default">
                    {t("choir.placing.open")}
                  </Button>
                }
              />
            )}
            <Archived students={members.filter(({ standing }) => standing === "archived")} />
          </>
        );
      }}
    </Loaded>
  );
}

function WaysIn({ students }: { students: Member[] }) {
  const { t } = useTranslation();
  const { id, archived } = useClassroom();
  const [dialog, setDialog] = useState<"add" | "slips">();
  const close = () => setDialog(undefined);
  const look = { variant: "default", px: "xs" };
  const isFirstStep = students.length === 0 && !archived;
  return (
    <SimpleGrid cols={{ base: 2, md: 4 }} spacing="xs">
      <Button
        {...look}
        variant={isFirstStep ? "filled" : "default"}
        component={Link}
        to={`/classes/${id}/roster`}
        leftSection={<FileSpreadsheet size={16} />}
      >
        {t(isFirstStep ? "roster.title" : "classrooms.students.roster")}
      </Button>
      {!archived && (
        <>
          <Button {...look} leftSection={<UserPlus size={16} />} onClick={() => setDialog("add")}>
            {t("classrooms.students.add")}
          </Button>
          <Button
            {...look}
            component={Link}
            to={`/classes/${id}/code`}
            leftSection={<QrCode size={16} />}
          >
            {t("classrooms.code.title")}
          </Button>
          <Button
            {...look}
            leftSection={<Printer size={16} />}
            disabled={students.length === 0}
            onClick={() => setDialog("slips")}
          >
            {t("classrooms.slips.title")}
          </Button>
        </>
      )}
      {dialog === "add" && <AddStudentDialog onClose={close} />}
      {dialog === "slips" && <SlipsDialog students={students} onClose={close} />}
    </SimpleGrid>
  );
}

function Invited() {
  const { t } = useTranslation();
  const classroom = useClassroom();
  const mayAdmit = useUser().role === "administrator";
  const { data: invitations = [] } = useQuery({
    queryKey: ["classes", classroom.id, "invitations"],
    queryFn: () => bodyOf(api.GET("/api/classes/{id}/invitations", { params: at(classroom) })),
  });
  if (invitations.length === 0) return null;
  return (
    <Section title={t("classrooms.students.invited")} lead={t("classrooms.students.invitedAdvice")}>
      <Rows label={t("classrooms.students.invited")}>
        {invitations.map((invitation) => {
          const params = at(invitation);
          return (
            <Row
              key={invitation.id}
              title={invitation.username}
              after={
                <>
                  {mayAdmit && (
                    <ActionButton
                      action={() => changing(api.POST("/api/invitations/{id}/accept", { params }))}
                    >
                      {t("classrooms.students.admit")}
                    </ActionButton>
                  )}
                  <ActionButton
                    action={() => changing(api.DELETE("/api/invitations/{id}", { params }))}
                  >
                    {t("classrooms.students.withdraw")}
                  </ActionButton>
                </>
              }
            />
          );
        })}
      </Rows>
    </Section>
  );
}

function Archived({ students }: { students: Member[] }) {
  const { t } = useTranslation();
  const classroom = useClassroom();
  const restore = ({ id }: Member) =>
    changing(
      api.POST("/api/classes/{id}/students/restore", {
        params: at(classroom),
        body: { students: [id] },
      }),
    );
  if (students.length === 0) return null;
  return (
    <Section title={t("classrooms.students.past")} lead={t("classrooms.students.pastAdvice")}>
      <Rows label={t("classrooms.students.past")}>
        {students.map((student) => (
          <Row
            key={student.id}
            title={nameOf(student)}
            to={classroom.teaching ? String(student.id) : undefined}
            detail={student.username}
            after={
              !classroom.archived && (
                <ActionButton action={() => restore(student)}>
                  {t("classrooms.students.restore")}
                </ActionButton>
              )
            }
          />
        ))}
      </Rows>
    </Section>
  );
}
