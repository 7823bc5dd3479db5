import { Alert, Button, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { Form } from "../app/Form";
import { Page } from "../app/Page";
import { PasswordField, UsernameField } from "./fields";
import { logIn } from "./session";

export function LoginPage({ expired, needsSetup }: { expired: boolean; needsSetup: boolean }) {
  const { t } = useTranslation();
  if (needsSetup)
    return <Page title={t("accounts.notSetUp.title")} lead={t("accounts.notSetUp.advice")} />;
  return (
    <Page title={t("accounts.login.title")}>
      {expired && <Alert>{t("accounts.login.expired")}</Alert>}
      <LoginForm />
      <Button component={Link} to="/join" size="md" variant="default">
        {t("accounts.login.join")}
      </Button>
      <Text size="sm" c="dimmed">
        {t("accounts.login.forgotten")}
      </Text>
    </Page>
  );
}

export function LoginForm() {
  const { t } = useTranslation();
  return (
    <Form
      names={["username", "password"]}
      onSubmit={logIn}
      submitLabel={t("accounts.login.submit")}
    >
      {(field) => (
        <>
          <UsernameField {...field("username")} />
          <PasswordField {...field("password")} />
        </>
      )}
    </Form>
  );
}
