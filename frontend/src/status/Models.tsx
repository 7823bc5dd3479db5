import { Accordion, Code, Stack, Text, Title } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../api/types";
import { Figures } from "../app/Figures";
import { Row, Rows } from "../app/Rows";
import { formatMoment } from "../i18n/format";

interface Props {
  own: Schemas["SchoolModel"][];
  shipped: Schemas["ShippedModel"][];
}

export function Models({ own, shipped }: Props) {
  const { t, i18n } = useTranslation();
  return (
    <Stack component="section" gap="xs">
      <Title order={2}>{t("status.models.title")}</Title>
      <Text size="sm" c="dimmed">
        {t(own.length ? "status.models.own" : "status.models.noneOwn")}
      </Text>
      {own.length > 0 && (
        <Rows label={t("status.models.own")}>
          {own.map(({ purpose, name, version, trained_at: at }) => (
            <Row
              key={`${purpose} ${name}`}
              title={name}
              detail={[
                t(`status.models.purposes.${purpose}`),
                at && formatMoment(at, i18n.language),
              ]
                .filter(Boolean)
                .join(" · ")}
              after={version && <Code>{version}</Code>}
            />
          ))}
        </Rows>
      )}
      <Accordion>
        <Accordion.Item value="shipped">
          <Accordion.Control>
            {t("status.models.shipped", { count: shipped.length })}
          </Accordion.Control>
          <Accordion.Panel>
            <Figures
              of={shipped.map(({ name, version }) => [name, <Code key={name}>{version}</Code>])}
            />
          </Accordion.Panel>
        </Accordion.Item>
      </Accordion>
    </Stack>
  );
}
