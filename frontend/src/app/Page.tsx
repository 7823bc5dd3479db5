import { Anchor, Group, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { ChevronLeft } from "lucide-react";
import { useEffect, useRef, type ReactNode } from "react";
import { Link } from "react-router";

interface Props {
  title: string;
  lead?: ReactNode;
  back?: { to: string; label: string };
  actions?: ReactNode;
  children?: ReactNode;
}

/** A page's heading, which also names the browser tab and is announced on arrival. */
export function Page({ title, lead, back, actions, children }: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  useDocumentTitle(`${title} · MusEd`);
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  return (
    <Stack gap="lg">
      <Stack gap={6}>
        {back && (
          <Anchor component={Link} to={back.to} size="sm" w="fit-content" py={4}>
            <Group component="span" gap={2}>
              <ChevronLeft size={16} />
              {back.label}
            </Group>
          </Anchor>
        )}
        <Group justify="space-between" gap="sm" wrap="nowrap">
          <Title ref={heading} tabIndex={-1} miw={0}>
            {title}
          </Title>
          {actions && <Group flex="none">{actions}</Group>}
        </Group>
        {lead && <Text c="dimmed">{lead}</Text>}
      </Stack>
      {children}
    </Stack>
  );
}
