import { Alert, Button, Group, SegmentedControl, Text, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useNavigate, useParams } from "react-router";
import { NewPasswordField, UsernameField } from "../accounts/fields";
import { LoginForm } from "../accounts/LoginPage";
import { OwnPasswordPage } from "../accounts/OwnPasswordPage";
import { beginSession, logOut, nameOf, useSession } from "../accounts/session";
import { api, bodyOf } from "../api/client";
import type { User } from "../api/types";
import { Doorway } from "../app/Doorway";
import { Form } from "../app/Form";
import { Loaded, Waiting } from "../app/Loaded";
import { Page } from "../app/Page";
import { ProblemAlert } from "../app/ProblemAlert";
import { teachersOf } from "./classes";

/** Where a join code's QR code leads. It needs no login, since a newcomer makes their account here. */
export function JoinPage() {
  const { code } = useParams();
  return (
    <Doorway>
      <Loaded query={useSession()}>
        {({ user }) => {
          if (user?.must_change_password) return <OwnPasswordPage user={user} />;
          return code ? <Welcome code={code} user={user} /> : <AskForCode />;
        }}
      </Loaded>
    </Doorway>
  );
}

function AskForCode({ typed, problem }: { typed?: string; problem?: Error }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  return (
    <Page title={t("classrooms.join.title")} back={{ to: "/", label: t("app.goHome") }}>
      <ProblemAlert problem={problem} />
      <Form
        names={["code"]}
        onSubmit={async ({ code }) => navigate(`/join/${code.replace(/[^\p{L}\p{N}]/gu, "")}`)}
        submitLabel={t("classrooms.join.next")}
      >
        {(field) => (
          <TextInput
            label={t("classrooms.join.code")}
            defaultValue={typed}
            required
            withAsterisk={false}
            autoComplete="off"
            autoCapitalize="characters"
            spellCheck={false}
            {...field("code")}
          />
        )}
      </Form>
    </Page>
  );
}

function Welcome({ code, user }: { code: string; user: User | null }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const params = { path: { code } };
  const { data: classroom, error } = useQuery({
    queryKey: ["join", code],
    queryFn: () => bodyOf(api.GET("/api/join/{code}", { params })),
  });
  async function enterAfter(joining: Promise<unknown>) {
    await joining;
    await beginSession(); // A class brings homework, pieces and news with it.
    await navigate("/homework", { replace: true });
  }
  if (error) return <AskForCode typed={code} problem={error} />;
  if (!classroom) return <Waiting />;
  return (
    <Page title={classroom.name} lead={teachersOf(classroom)}>
      {!user && (
        <SignUp
          onSubmit={(body) => enterAfter(api.POST("/api/join/{code}/account", { params, body }))}
        />
      )}
      {user?.role === "student" && (
        <Form
          names={[]}
          onSubmit={() => enterAfter(api.POST("/api/join/{code}", { params }))}
          submitLabel={t("classrooms.join.join")}
        >
          {() => (
            <Group justify="space-between">
              <Text>{t("classrooms.join.as", { name: nameOf(user) })}</Text>
              <Button variant="subtle" size="compact-sm" onClick={logOut}>
                {t("accounts.logOut")}
              </Button>
            </Group>
          )}
        </Form>
      )}
      {user && user.role !== "student" && (
        <>
          <Alert>{t("classrooms.join.teachersCannot")}</Alert>
          <Button component={Link} to="/classes" variant="default">
            {t("app.sections.classes")}
          </Button>
        </>
      )}
      <Text size="sm" c="dimmed">
        {t("classrooms.join.consent")}
      </Text>
    </Page>
  );
}

const WAYS_IN = ["returning", "newcomer"] as const;
const DETAILS = ["name", "username", "password"] as const;

function SignUp({
  onSubmit,
}: {
  onSubmit: (body: Record<(typeof DETAILS)[number], string>) => Promise<void>;
}) {
  const { t } = useTranslation();
  const [way, setWay] = useState<string>("newcomer");
  return (
    <>
      <SegmentedControl
        aria-label={t("app.sections.account")}
        value={way}
        onChange={setWay}
        data={WAYS_IN.map((value) => ({ value, label: t(`classrooms.join.${value}`) }))}
      />
      {way === "returning" ? (
        <LoginForm />
      ) : (
        <Form names={DETAILS} onSubmit={onSubmit} submitLabel={t("classrooms.join.signUp")}>
          {(field) => (
            <>
              <TextInput
                label={t("classrooms.join.yourName")}
                autoComplete="name"
                {...field("name")}
              />
              <UsernameField
                description={t("classrooms.join.usernameAdvice")}
                {...field("username")}
              />
              <NewPasswordField {...field("password")} />
            </>
          )}
        </Form>
      )}
    </>
  );
}
