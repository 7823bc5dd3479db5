import { Anchor, Group, Stack, Text } from "@mantine/core";
import { ChevronLeft } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { PageTitle } from "./PageTitle";

interface Props {
  title: string;
  lead?: ReactNode;
  back?: { to: string; label: string };
  actions?: ReactNode;
  children?: ReactNode;
}

/** A page's contents, under its heading and its way back. */
export function Page({ title, lead, back, actions, children }: Props) {
  return (
    <Stack gap="lg">
      <Stack gap={6}>
        {back && (
          <Anchor component={Link} to={back.to} size="sm" w="fit-content" py={10} pr="md" my={-6}>
            <Group component="span" gap={2}>
              <ChevronLeft size={16} />
              {back.label}
            </Group>
          </Anchor>
        )}
        <Group justify="space-between" gap="sm" wrap="nowrap">
          <PageTitle miw={0}>{title}</PageTitle>
          {actions && <Group flex="none">{actions}</Group>}
        </Group>
        {lead && <Text c="dimmed">{lead}</Text>}
      </Stack>
      {children}
    </Stack>
  );
}
