import { Button, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link, useNavigate, useParams } from "react-router";
import { api, bodyOf } from "../api/client";
import { isPassing } from "../api/problem";
import type { Schemas } from "../api/types";
import { Doorway } from "../app/Doorway";
import { Form } from "../app/Form";
import { ARRIVING } from "../app/Landing";
import { Loaded } from "../app/Loaded";
import { Page } from "../app/Page";
import { useExplain } from "../i18n/explain";
import { deviceZone } from "../i18n/format";
import { NewPasswordField, UsernameField } from "./fields";
import { beginSession } from "./session";

/** Where a one-time link leads: it creates the first administrator, or sets a user's password. */
export function LinkPage() {
  const { t } = useTranslation();
  const explain = useExplain();
  const navigate = useNavigate();
  const { token = "" } = useParams();
  const params = { path: { token } };
  const purpose = useQuery({
    queryKey: ["link", token],
    queryFn: () => bodyOf(api.GET("/api/links/{token}", { params })),
    gcTime: 0, // Going back to a used link must say that it is used.
  });

  async function submit(body: Schemas["LinkUseRequest"]) {
    await api.POST("/api/links/{token}", { params, body });
    await beginSession();
    await navigate("/", ARRIVING);
  }

  return (
    <Doorway>
      {purpose.error && !isPassing(purpose.error) ? (
        <Page title={t("accounts.link.unusable")} lead={explain(purpose.error)}>
          <Button component={Link} to="/">
            {t("accounts.link.toLogin")}
          </Button>
        </Page>
      ) : (
        <Loaded query={purpose}>
          {({ username }) =>
            username ? (
              <ChoosePassword username={username} onSubmit={submit} />
            ) : (
              <SetUp onSubmit={submit} />
            )
          }
        </Loaded>
      )}
    </Doorway>
  );
}

interface Props {
  onSubmit: (body: Schemas["LinkUseRequest"]) => Promise<void>;
}

function SetUp({ onSubmit }: Props) {
  const { t } = useTranslation();
  return (
    <Page title={t("accounts.link.setUp")} lead={t("accounts.link.setUpLead")}>
      <Form
        names={["name", "username", "password"]}
        onSubmit={(values) => onSubmit({ ...values, time_zone: deviceZone() })}
        submitLabel={t("accounts.link.create")}
      >
        {(field) => (
          <>
            <TextInput label={t("accounts.name")} autoComplete="name" {...field("name")} />
            <UsernameField description={t("accounts.usernameRule")} {...field("username")} />
            <NewPasswordField {...field("password")} />
          </>
        )}
      </Form>
    </Page>
  );
}

function ChoosePassword({ username, onSubmit }: Props & { username: string }) {
  const { t } = useTranslation();
  return (
    <Page title={t("accounts.link.choose")}>
      <Form names={["password"]} onSubmit={onSubmit} submitLabel={t("accounts.link.setAndLogIn")}>
        {(field) => (
          <>
            <UsernameField value={username} readOnly variant="filled" />
            <NewPasswordField {...field("password")} />
          </>
        )}
      </Form>
    </Page>
  );
}
