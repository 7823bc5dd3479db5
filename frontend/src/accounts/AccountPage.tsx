import {
  Button,
  Input,
  SegmentedControl,
  SimpleGrid,
  Stack,
  TextInput,
  useMantineColorScheme,
  type MantineColorScheme,
} from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { LogOut } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { api } from "../api/client";
import { Form } from "../app/Form";
import { Page } from "../app/Page";
import { Panel } from "../app/Panel";
import { ProblemAlert } from "../app/ProblemAlert";
import { sectionsFor } from "../app/sections";
import { TrainingPanel } from "../humming/TrainingAgreement";
import { LanguageSwitch } from "../i18n/LanguageSwitch";
import { OwnData } from "../privacy/OwnData";
import { UsagePanel } from "../storage/Usage";
import { NewPasswordField, PasswordField } from "./fields";
import { logOut, updateProfile, useUser } from "./session";

const SCHEMES = ["auto", "light", "dark"] as const;

export function AccountPage() {
  const { t } = useTranslation();
  const user = useUser();
  const leaving = useMutation({ mutationFn: logOut });
  return (
    <Page
      title={t("app.sections.account")}
      lead={`${user.username} · ${t(`accounts.roles.${user.role}`)}`}
      actions={
        <Button
          variant="default"
          leftSection={<LogOut size={16} />}
          onClick={() => leaving.mutate()}
        >
          {t("accounts.logOut")}
        </Button>
      }
    >
      <ProblemAlert problem={leaving.error} />
      <OverflowSections />
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        <Stack>
          <Preferences />
          <Panel title={t("accounts.profile")}>
            <Form
              names={["name"]}
              onSubmit={updateProfile}
              submitLabel={t("app.save")}
              doneLabel={t("app.saved")}
            >
              {(field) => (
                <TextInput label={t("accounts.name")} defaultValue={user.name} {...field("name")} />
              )}
            </Form>
          </Panel>
          <TrainingPanel />
        </Stack>
        <Stack>
          <ChangePassword />
          {user.role === "student" && <UsagePanel />}
          <OwnData />
        </Stack>
      </SimpleGrid>
    </Page>
  );
}

/** The sections that a phone's tab bar has no room for. */
function OverflowSections() {
  const { t } = useTranslation();
  const sections = sectionsFor(useUser().role).filter(({ overflow }) => overflow);
  if (sections.length === 0) return null;
  return (
    <SimpleGrid cols={2} hiddenFrom="sm">
      {sections.map(({ name, path, icon: Icon }) => (
        <Button
          key={name}
          component={Link}
          to={path}
          variant="default"
          leftSection={<Icon size={16} />}
        >
          {t(`app.sections.${name}`)}
        </Button>
      ))}
    </SimpleGrid>
  );
}

function Preferences() {
  const { t } = useTranslation();
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  const saving = useMutation({ mutationFn: updateProfile });
  return (
    <Panel title={t("accounts.preferences")}>
      <Stack gap={4}>
        <Input.Label labelElement="div" size="md">
          {t("app.language")}
        </Input.Label>
        <LanguageSwitch onChange={(language) => saving.mutate({ language })} />
      </Stack>
      <ProblemAlert problem={saving.error} />
      <Stack gap={4}>
        <Input.Label labelElement="div" size="md">
          {t("accounts.appearance")}
        </Input.Label>
        <SegmentedControl
          aria-label={t("accounts.appearance")}
          value={colorScheme}
          onChange={(scheme) => setColorScheme(scheme as MantineColorScheme)}
          data={SCHEMES.map((value) => ({ value, label: t(`accounts.schemes.${value}`) }))}
        />
      </Stack>
    </Panel>
  );
}

function ChangePassword() {
  const { username } = useUser();
  const { t } = useTranslation();
  return (
    <Panel title={t("accounts.password")}>
      <Form
        names={["current", "new"]}
        onSubmit={(body) => api.POST("/api/me/password", { body })}
        submitLabel={t("accounts.changePassword")}
        doneLabel={t("accounts.passwordChanged")}
      >
        {(field) => (
          <>
            {/* Tells a password manager which entry to update. */}
            <input hidden readOnly autoComplete="username" value={username} />
            <PasswordField label={t("accounts.currentPassword")} {...field("current")} />
            <NewPasswordField label={t("accounts.newPassword")} {...field("new")} />
          </>
        )}
      </Form>
    </Panel>
  );
}
