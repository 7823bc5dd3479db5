import { Title, type TitleProps } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { useEffect, useRef } from "react";

/** A page's heading, which also names the browser tab and is announced on arrival. */
export function PageTitle({ children, ...look }: TitleProps & { children: string }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useDocumentTitle(`${children} · MusEd`);
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  return (
    <Title ref={heading} tabIndex={-1} {...look}>
      {children}
    </Title>
  );
}
