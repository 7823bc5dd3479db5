import { Title } from "@mantine/core";
import { useEffect, useRef } from "react";

/** Takes the focus from the control that led here, which is gone, so that a screen reader announces the step. */
export function StepHeading({ children }: { children: string }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <Title
      order={2}
      ref={heading}
      tabIndex={-1}
      miw={0}
      style={{ outline: "none", overflowWrap: "anywhere" }}
    >
      {children}
    </Title>
  );
}
