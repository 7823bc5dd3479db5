import { Container, Group, Paper } from "@mantine/core";
import type { ReactNode } from "react";
import { LanguageSwitch } from "../i18n/LanguageSwitch";
import { setLanguage } from "../i18n/language";
import { Brand } from "./Brand";
import { DemoNotice } from "./DemoNotice";
import { Motif } from "./Motif";

/** The frame around the pages that need no login. */
export function Doorway({ children }: { children: ReactNode }) {
  return (
    <Container component="main" size="28rem" pt="clamp(1.5rem, 10vh, 7rem)" pb="xl">
      <DemoNotice />
      <Group justify="space-between" mb="lg">
        <Brand />
        <LanguageSwitch onChange={setLanguage} />
      </Group>
      <Paper withBorder pt="md">
        <Motif height={96} />
        <Container p="xl" pt="md">
          {children}
        </Container>
      </Paper>
    </Container>
  );
}
