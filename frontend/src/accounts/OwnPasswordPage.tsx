import { Button } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { api } from "../api/client";
import type { User } from "../api/types";
import { Form } from "../app/Form";
import { Page } from "../app/Page";
import { NewPasswordField, UsernameField } from "./fields";
import { beginSession, logOut } from "./session";

/** All that a one-time password opens. */
export function OwnPasswordPage({ user }: { user: User }) {
  const { t } = useTranslation();
  return (
    <Page title={t("accounts.own.title")} lead={t("accounts.own.lead")}>
      <Form
        names={["password"]}
        onSubmit={async (body) => {
          await api.POST("/api/me/own-password", { body });
          await beginSession();
        }}
        submitLabel={t("accounts.own.submit")}
      >
        {(field) => (
          <>
            <UsernameField value={user.username} readOnly variant="filled" />
            <NewPasswordField label={t("accounts.newPassword")} {...field("password")} />
          </>
        )}
      </Form>
      <Button variant="subtle" onClick={logOut}>
        {t("accounts.logOut")}
      </Button>
    </Page>
  );
}
