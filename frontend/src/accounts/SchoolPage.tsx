import { NativeSelect } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { api } from "../api/client";
import { Form } from "../app/Form";
import { Page } from "../app/Page";
import { Panel } from "../app/Panel";
import { deviceZone, formatMoment } from "../i18n/format";
import { SchoolStorage } from "../storage/SchoolStorage";
import { reloadSession, useSession } from "./session";

export function SchoolPage() {
  const { t, i18n } = useTranslation();
  const { data, dataUpdatedAt } = useSession();
  const zone = data?.time_zone ?? "UTC";
  // The two likeliest come first.
  const zones = new Set([zone, deviceZone(), "UTC", ...Intl.supportedValuesOf("timeZone")]);
  const time = formatMoment(new Date(dataUpdatedAt).toISOString(), i18n.language);
  return (
    <Page title={t("app.sections.school")}>
      <Panel title={t("accounts.school.time")} lead={t("accounts.school.advice")}>
        <Form
          names={["time_zone"]}
          onSubmit={async (body) => {
            await api.PUT("/api/school", { body });
            await reloadSession();
          }}
          submitLabel={t("app.save")}
          doneLabel={t("accounts.school.saved", { time })}
        >
          {(field) => (
            <NativeSelect
              key={zone}
              label={t("accounts.school.zone")}
              data={[...zones]}
              {...field("time_zone")}
            />
          )}
        </Form>
      </Panel>
      <SchoolStorage />
    </Page>
  );
}
